"""A racer can join every night of a repeating race."""

import sqlalchemy as sa
from alembic import op

revision = "0025"
down_revision = "0024"


def upgrade() -> None:
    op.add_column("racers", sa.Column("misses_left", sa.Integer, nullable=False, server_default="0"))
