"""One list of excused days replaces each server's short days, because a streak now belongs to its player."""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")

# A run could pass over a short day that its player did not play. From now on it holds only days that they did.
_SINCE_SHORT = "day - (SELECT max(day) FROM short_days s WHERE s.server_id = entries.server_id AND day < entries.day)"


def upgrade() -> None:
    op.create_table(
        "excused_days",
        sa.Column("user_id", ID, primary_key=True),
        sa.Column("server_id", ID, primary_key=True),
        sa.Column("day", sa.Integer, primary_key=True),
        sa.Column("cause", sa.Text, nullable=False),
    )
    op.create_index("excused_days_by_day", "excused_days", ["day"])
    op.execute("INSERT INTO excused_days SELECT 0, server_id, day, 'server zone' FROM short_days")
    op.execute(
        "INSERT INTO excused_days SELECT DISTINCT user_id, 0, day, 'server zone'"
        " FROM short_days JOIN members USING (server_id) WHERE name <> ''"
    )
    op.execute(f"UPDATE entries SET run = {_SINCE_SHORT} WHERE run > {_SINCE_SHORT}")
    op.drop_table("short_days")
