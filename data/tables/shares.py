"""What players have posted of their games, and where."""

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Table, Text

from data.tables.columns import ID, metadata

shares = Table(
    "shares",
    metadata,
    Column("game_id", ID, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    Column("what", Text, primary_key=True),
    Column("channel_id", ID, primary_key=True),
    Column("posted_at", BigInteger, nullable=False),
    Column("confirmed", Boolean, nullable=False),
)
