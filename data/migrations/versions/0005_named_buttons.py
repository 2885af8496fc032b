"""The choice of named buttons, for players who would rather read a cell's name than see its card."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("players", sa.Column("named_buttons", sa.Boolean, nullable=False, server_default=sa.false()))
