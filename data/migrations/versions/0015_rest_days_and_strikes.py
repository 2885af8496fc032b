"""Rest days in streaks, a daily's mark, results that an admin has struck, and players who have left a server."""

from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
DAY_ZERO = date(2025, 12, 31)

_MARKS = """
    UPDATE games SET mark = (
        SELECT CASE WHEN count(*) >= 5 THEN (20 * sum(points) + count(*)) / (2 * count(*)) END FROM (
            SELECT coalesce(e.score, 0) AS points FROM entries e
            WHERE e.server_id = games.server_id AND e.user_id = games.user_id
                AND e.day < games.day AND e.ended_at IS NOT NULL
            ORDER BY e.day DESC LIMIT 20) AS latest)
    WHERE result IS NULL AND day IS NOT NULL
"""


def _first_rest_day(connection: sa.Connection) -> int | None:
    """The first day whose loss has not yet ended anyone's streak. None if no daily was ever played."""
    latest, given_up = connection.exec_driver_sql(
        "SELECT max(day), max(CASE WHEN result IN ('resigned', 'forfeited', 'expired') THEN day END) FROM games"
    ).one()
    if latest is None:
        return None
    zones = {"UTC", *connection.exec_driver_sql("SELECT DISTINCT zone FROM servers").scalars()}
    today = max((datetime.now(UTC).astimezone(ZoneInfo(zone)).date() - DAY_ZERO).days for zone in zones)
    # Every stored streak has ended two days after the latest daily, so a clock that is ahead can do no harm.
    return int(max(min(today, latest + 2), (given_up or 0) + 1))


def upgrade() -> None:
    op.drop_index("entries_by_day", "entries")
    for name in ("run", "rests"):
        op.add_column("entries", sa.Column(name, sa.Integer, nullable=False, server_default="0"))
    if first := _first_rest_day(op.get_bind()):
        op.execute(f"INSERT INTO facts (name, value) VALUES ('first rest day', '{first}')")
        rests = f"CASE WHEN day + 1 < {first} THEN 0 WHEN streak >= 14 THEN 2 ELSE streak / 7 END"
        op.execute(f"UPDATE entries SET run = streak, rests = {rests} WHERE streak > 0")
    by_day = ["server_id", "counts_on", "user_id", "day", "ended_at", "score", "streak", "run", "rests"]
    op.create_index("entries_by_day", "entries", by_day)

    op.add_column("games", sa.Column("mark", sa.Integer))
    op.execute(_MARKS)

    op.create_table(
        "strikes",
        sa.Column("game_id", ID, sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("server_id", ID, primary_key=True),
        sa.Column("counts_on", sa.Integer, nullable=False),
    )
    op.add_column("members", sa.Column("gone", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("members", sa.Column("checked_at", sa.BigInteger))
