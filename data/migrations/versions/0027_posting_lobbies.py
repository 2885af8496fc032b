"""A lobby with a set time is posted again a quarter of an hour before its start."""

import sqlalchemy as sa
from alembic import op

revision = "0027"
down_revision = "0026"


def upgrade() -> None:
    op.add_column("races", sa.Column("post_at", sa.BigInteger))
    op.execute("UPDATE races SET post_at = starts_at - 15 * 60 * 1000 WHERE stage = 'lobby'")
    # A timer that is due finds its own time again.
    op.execute("UPDATE timers SET due_at = 0 WHERE kind = 'race deadline'")
