"""A count of each daily's scores, and narrow indexes, so that a day's table reads a few rows however many play."""

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def _index(name: str, table: str, columns: str, condition: str) -> None:
    where = sa.text(condition)
    op.create_index(name, table, columns.split(), sqlite_where=where, postgresql_where=where)


def upgrade() -> None:
    op.create_table(
        "day_scores",
        sa.Column("server_id", ID, primary_key=True),
        sa.Column("day", sa.Integer, primary_key=True),
        sa.Column("score", sa.Integer, primary_key=True),
        sa.Column("players", sa.Integer, nullable=False),
        sqlite_with_rowid=False,
    )
    op.execute(
        "INSERT INTO day_scores SELECT server_id, day, coalesce(score, -1), count(*) FROM entries"
        " WHERE day IS NOT NULL AND ended_at IS NOT NULL GROUP BY server_id, day, coalesce(score, -1)"
    )
    _index("entries_by_score", "entries", "server_id day score user_id ended_at", "day IS NOT NULL")
    _index("entries_going", "entries", "server_id counts_on user_id closes_at ended_at", "ended_at IS NULL")
    _index("entries_at_milestone", "entries", "server_id counts_on streak user_id", "streak IN (7, 30, 100, 365)")
    _index("members_unlisted", "members", "server_id user_id hidden gone", "(hidden OR gone)")
    op.drop_index("members_by_server", "members")
