"""The day's table looks up its server's races."""

import sqlalchemy as sa
from alembic import op

revision = "0028"
down_revision = "0027"


def upgrade() -> None:
    is_open = sa.text("due_at IS NOT NULL")
    op.create_index(
        "races_open_by_server", "races", ["server_id", "due_at"], sqlite_where=is_open, postgresql_where=is_open
    )
