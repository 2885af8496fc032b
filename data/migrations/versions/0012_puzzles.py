"""Puzzles, so that one outlives a restart; and who has finished the tutorial, so that no board offers it again."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "puzzles",
        sa.Column("user_id", ID, primary_key=True, autoincrement=False),
        sa.Column("level", sa.Integer, nullable=False),
        sa.Column("best_level", sa.Integer, nullable=False),
        sa.Column("run", sa.Integer, nullable=False),
        sa.Column("solved", sa.Integer, nullable=False),
        sa.Column("puzzle_id", ID, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("board", sa.Text, nullable=False),
        sa.Column("cards", sa.Text, nullable=False),
        sa.Column("solutions", sa.Text, nullable=False),
        sa.Column("moves", sa.Text, nullable=False),
        sa.Column("missed", sa.Boolean, nullable=False),
        sa.Column("guided", sa.Boolean, nullable=False),
    )
    op.create_table("tutorials", sa.Column("user_id", ID, primary_key=True, autoincrement=False))
