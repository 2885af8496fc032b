"""Leases on shards, so that only one of two running copies of the bot answers an interaction."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "shard_leases",
        sa.Column("shard", sa.Integer, primary_key=True),
        sa.Column("shard_count", sa.Integer, primary_key=True),
        sa.Column("holder", ID, nullable=False),
        sa.Column("since", ID, nullable=False),
        sa.Column("until", ID, nullable=False),
    )
