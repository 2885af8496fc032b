"""Each player's latest puzzle and level, and who has finished the tutorial."""

from sqlalchemy import Boolean, Column, Integer, Table, Text

from data.tables.columns import ID, metadata

puzzles = Table(
    "puzzles",
    metadata,
    Column("user_id", ID, primary_key=True, autoincrement=False),
    Column("level", Integer, nullable=False),
    Column("best_level", Integer, nullable=False),
    Column("run", Integer, nullable=False),
    Column("solved", Integer, nullable=False),
    Column("puzzle_id", ID, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("board", Text, nullable=False),
    Column("cards", Text, nullable=False),
    Column("solutions", Text, nullable=False),
    Column("moves", Text, nullable=False),
    Column("missed", Boolean, nullable=False),
    Column("guided", Boolean, nullable=False),
)

tutorials = Table("tutorials", metadata, Column("user_id", ID, primary_key=True, autoincrement=False))
