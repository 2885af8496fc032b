"""A challenge's ping keeps its server or chat, so that deleting one's data does not lift the hourly limit there."""

import sqlalchemy as sa
from alembic import op

revision = "0029"
down_revision = "0028"


def upgrade() -> None:
    op.add_column("duel_pings", sa.Column("venue_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite")))
