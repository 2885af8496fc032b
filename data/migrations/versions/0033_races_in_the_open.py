"""A race keeps whether members can read its channel, since a process without the server's shard cannot see that."""

import sqlalchemy as sa
from alembic import op

revision = "0033"
down_revision = "0032"


def upgrade() -> None:
    op.add_column("races", sa.Column("in_the_open", sa.Boolean, nullable=False, server_default=sa.false()))
