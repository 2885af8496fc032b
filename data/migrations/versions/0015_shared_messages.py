"""The ID of the message that shares a game, so that the bot can ask whether it is gone before it posts another."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.add_column("shares", sa.Column("message_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite")))
