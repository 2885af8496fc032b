"""Races that start at a set time, and that repeat. A race from before starts by hand, and does not repeat."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.add_column("races", sa.Column("starts_at", sa.BigInteger))
    op.add_column("races", sa.Column("series_id", ID))
    op.add_column("races", sa.Column("repeat", sa.Text))
    op.add_column("races", sa.Column("zone", sa.Text, nullable=False, server_default="UTC"))
    op.add_column("races", sa.Column("first_at", sa.BigInteger))
    op.add_column("races", sa.Column("quiet", sa.Integer, nullable=False, server_default="0"))
    repeats = sa.text("series_id IS NOT NULL")
    op.create_index(
        "races_by_series", "races", ["series_id", "starts_at"], sqlite_where=repeats, postgresql_where=repeats
    )
