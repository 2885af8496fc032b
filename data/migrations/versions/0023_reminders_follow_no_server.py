"""A reminder goes by its player's own day, so it no longer needs the server and the channel where it was asked for."""

from alembic import op

revision = "0023"
down_revision = "0022"


def upgrade() -> None:
    op.drop_column("reminders", "server_id")
    op.drop_column("reminders", "channel_id")
