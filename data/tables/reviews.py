"""The coach's reviews, their accuracies, and the games that wait for one."""

from sqlalchemy import BigInteger, Column, ForeignKey, Index, Integer, Table, Text

from data.tables.columns import ID, metadata


def _game_id() -> Column[int]:
    return Column("game_id", ID, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True, autoincrement=False)


reviews = Table("reviews", metadata, _game_id(), Column("review", Text, nullable=False))

# Repeats what follows from a review, so that a list of games need not read theirs.
accuracies = Table(
    "accuracies",
    metadata,
    _game_id(),
    Column("accuracy", Integer, nullable=False),
    Column("moves", Integer, nullable=False),
    Column("weights", Text, nullable=False),
)

review_backlog = Table(
    "review_backlog",
    metadata,
    _game_id(),
    Column("queued_at", BigInteger, nullable=False),
    # Later than `queued_at` while a process works on it, so that no other does.
    Column("free_at", BigInteger, nullable=False),
    Index("review_backlog_by_age", "queued_at"),
    Index("review_backlog_by_claim", "free_at"),
)
