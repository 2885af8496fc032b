"""Each day's deal."""

from sqlalchemy import Column, Index, Integer, Table, Text

from data.tables.columns import ID, metadata

dailies = Table(
    "dailies",
    metadata,
    Column("day", Integer, primary_key=True, autoincrement=False),
    Column("code", Text, nullable=False),
    Column("par", Integer, nullable=False),
    Column("line", Text),
    Index("dailies_by_code", "code", unique=True),
)

# All that outlives a player's deletion, until the daily is unsealed.
spent_attempts = Table(
    "spent_attempts",
    metadata,
    Column("user_id", ID, primary_key=True),
    Column("day", Integer, primary_key=True),
)
