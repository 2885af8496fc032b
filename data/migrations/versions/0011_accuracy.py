"""Each review's accuracy, and the games that wait for one. The latest ranked games start the backlog."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def _game_id() -> sa.Column[int]:
    key = sa.ForeignKey("games.id", ondelete="CASCADE")
    return sa.Column("game_id", ID, key, primary_key=True, autoincrement=False)


def upgrade() -> None:
    op.create_table(
        "accuracies",
        _game_id(),
        sa.Column("accuracy", sa.Integer, nullable=False),
        sa.Column("moves", sa.Integer, nullable=False),
        sa.Column("weights", sa.Text, nullable=False),
    )
    op.create_table(
        "review_backlog",
        _game_id(),
        sa.Column("queued_at", sa.BigInteger, nullable=False),
        sa.Column("free_at", sa.BigInteger, nullable=False),
    )
    op.create_index("review_backlog_by_age", "review_backlog", ["queued_at"])
    op.create_index("review_backlog_by_claim", "review_backlog", ["free_at"])
    op.execute(
        "INSERT INTO review_backlog (game_id, queued_at, free_at) SELECT id, ended_at, ended_at FROM games "
        "WHERE ended_at IS NOT NULL AND kind <> 'practice' AND moves <> '' ORDER BY ended_at DESC LIMIT 1000"
    )
