"""The day's table, the champions that it names, and their role."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    for column in (
        sa.Column("least_day", sa.Integer, nullable=False, server_default="0"),
        sa.Column("shows_table", sa.Boolean, nullable=False, server_default=sa.true()),
        sa.Column("ping_role_id", ID),
        sa.Column("champion_role_id", ID),
        sa.Column("role_due_at", sa.BigInteger),
        sa.Column("role_fault", sa.Text),
    ):
        op.add_column("servers", column)
    op.create_index("servers_by_role", "servers", ["role_due_at"])
