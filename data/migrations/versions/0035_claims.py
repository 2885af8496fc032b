"""Claims on single interactions replace the leases on shards, which kept apart only copies with equal shard counts."""

import sqlalchemy as sa
from alembic import op

revision = "0035"
down_revision = "0034"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.drop_table("shard_leases")
    # A claim matters for only a few seconds, so a click need not wait until it is on the disk.
    prefixes = ["UNLOGGED"] if op.get_bind().dialect.name == "postgresql" else []
    op.create_table("claims", sa.Column("id", ID, primary_key=True, autoincrement=False), prefixes=prefixes)
