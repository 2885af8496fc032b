"""A stored count of each player's older games, so that /stats costs the same however long they have played."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "tallies",
        sa.Column("user_id", ID, primary_key=True, autoincrement=False),
        sa.Column("counted_until", sa.BigInteger, nullable=False),
        sa.Column("games", sa.Integer, nullable=False),
        sa.Column("wins", sa.Integer, nullable=False),
        sa.Column("perfects", sa.Integer, nullable=False),
        sa.Column("coach_wins", sa.Integer, nullable=False),
        sa.Column("best", sa.Integer),
    )
