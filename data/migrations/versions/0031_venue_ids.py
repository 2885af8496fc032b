"""A server, a group DM or a DM is called a venue in every table, because to place is to make a move."""

from alembic import op

revision = "0031"
down_revision = "0030"


def upgrade() -> None:
    for table in ("games", "seats", "sightings"):
        op.execute(f"ALTER TABLE {table} RENAME COLUMN place_id TO venue_id")
