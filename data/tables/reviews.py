"""The coach's reviews."""

from sqlalchemy import Column, ForeignKey, Table, Text

from data.tables.columns import ID, metadata

reviews = Table(
    "reviews",
    metadata,
    Column("game_id", ID, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True, autoincrement=False),
    Column("review", Text, nullable=False),
)
