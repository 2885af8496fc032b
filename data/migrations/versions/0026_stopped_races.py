"""Stopping a repeating race is apart from calling off its night, so that the night can still be finished."""

import sqlalchemy as sa
from alembic import op

revision = "0026"
down_revision = "0025"


def upgrade() -> None:
    op.add_column("races", sa.Column("stopped", sa.Boolean, nullable=False, server_default=sa.false()))
    op.execute("UPDATE races SET stopped = TRUE WHERE series_id IS NOT NULL AND stage = 'called_off'")
