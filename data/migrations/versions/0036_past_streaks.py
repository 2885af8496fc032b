"""A stored copy of each player's streak some weeks ago, so that it costs the same however long they have played."""

import sqlalchemy as sa
from alembic import op

revision = "0036"
down_revision = "0035"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    figures = "day", "length", "run", "rests", "spent", "lost", "longest"
    op.create_table(
        "past_streaks",
        sa.Column("user_id", ID, primary_key=True, autoincrement=False),
        *(sa.Column(name, sa.Integer, nullable=False) for name in figures),
    )
