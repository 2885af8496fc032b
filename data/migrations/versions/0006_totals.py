"""Totals, so that rankings do not slow with age; and what fixes the day and the season in which each game counts.

Until now only the start of a server's present season was kept, so all before it counts as the season before.
"""

from datetime import UTC, date, datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
DAY_ZERO = date(2025, 12, 31)

ENTRIES = sa.text(
    "SELECT e.game_id, e.user_id, e.day, e.ended_at, e.played_out, g.started_at"
    " FROM entries e JOIN games g ON g.id = e.game_id WHERE e.server_id = :server ORDER BY e.user_id, e.day"
)
FILE = sa.text(
    "UPDATE entries SET counts_on = :counts_on, month = :month, season = :season, closes_at = :closes_at,"
    " streak = :streak WHERE game_id = :game AND server_id = :server"
)
ADD_SEASON = sa.text("INSERT INTO seasons VALUES (:server, :number, :started_at, :first_day)")


def _day(at: int, zone: ZoneInfo) -> int:
    return (datetime.fromtimestamp(at // 1000, UTC).astimezone(zone).date() - DAY_ZERO).days


def _closes_at(day: int, zone: ZoneInfo) -> int:
    return (int(datetime.combine(DAY_ZERO + timedelta(day + 1), time(), zone).timestamp()) + 30 * 60) * 1000


def _file_entries(connection: sa.Connection, server: int, zone: ZoneInfo, season: int, started_at: int | None) -> None:
    rows = connection.execute(ENTRIES, {"server": server}).all()
    first_day = 0
    if started_at is not None:
        first_day = _day(started_at, zone)
        first_day += any(row.day == first_day and row.started_at < started_at for row in rows)
        start = {"server": server, "number": season, "started_at": started_at, "first_day": first_day}
        connection.execute(ADD_SEASON, start)
    filed: list[dict[str, Any]] = []
    streak, last = 0, None
    for row in rows:
        daily = row.day is not None
        day = row.day if daily else _day(row.started_at, zone)
        when = DAY_ZERO + timedelta(day)
        earlier = started_at is not None and (day < first_day if daily else row.started_at < started_at)
        if daily and row.played_out:
            streak, last = streak + 1 if last == (row.user_id, day - 1) else 1, (row.user_id, day)
        filed.append(
            {
                "game": row.game_id,
                "server": server,
                "counts_on": day,
                "month": (when.year - 2026) * 12 + when.month - 1,
                "season": season - earlier,
                # A result that counts today goes on counting, however late it came.
                "closes_at": _closes_at(day, zone) if daily and row.ended_at is None else None,
                "streak": streak if daily and row.played_out else 0,
            }
        )
    if filed:
        connection.execute(FILE, filed)


def _create_tables() -> None:
    op.create_table(
        "totals",
        sa.Column("server_id", ID, primary_key=True),
        sa.Column("period", sa.Text, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("user_id", ID, primary_key=True),
        sa.Column("dailies", sa.Integer, nullable=False),
        sa.Column("wins", sa.Integer, nullable=False),
        sa.Column("points", sa.Integer, nullable=False),
        sa.Column("games", sa.Integer, nullable=False),
        sa.Column("best", sa.Integer),
        sqlite_with_rowid=False,
    )
    op.create_index("totals_by_player", "totals", ["user_id"])
    op.create_table(
        "seasons",
        sa.Column("server_id", ID, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("started_at", sa.BigInteger, nullable=False),
        sa.Column("first_day", sa.Integer, nullable=False),
    )
    op.create_table(
        "past_zones",
        sa.Column("server_id", ID, primary_key=True),
        sa.Column("ended_at", sa.BigInteger, primary_key=True),
        sa.Column("zone", sa.Text, nullable=False),
        sa.Column("least_day", sa.Integer, nullable=False),
    )
    op.create_table(
        "short_days", sa.Column("server_id", ID, primary_key=True), sa.Column("day", sa.Integer, primary_key=True)
    )


def upgrade() -> None:
    _create_tables()
    op.drop_index("entries_by_day", "entries")
    for name, default in (("counts_on", "0"), ("month", "0"), ("season", "1")):
        op.add_column("entries", sa.Column(name, sa.Integer, nullable=False, server_default=default))
    op.add_column("entries", sa.Column("closes_at", sa.BigInteger))
    op.add_column("entries", sa.Column("streak", sa.Integer, nullable=False, server_default="0"))

    connection = op.get_bind()
    servers = connection.exec_driver_sql(
        "SELECT id, zone, season, season_started_at FROM servers UNION ALL"
        " SELECT DISTINCT server_id, 'UTC', 1, CAST(NULL AS BIGINT) FROM entries"
        " WHERE server_id NOT IN (SELECT id FROM servers)"
    )
    for server, zone, season, started_at in servers.all():
        _file_entries(connection, server, ZoneInfo(zone), season, started_at)

    op.drop_index("entries_by_player", "entries")
    result = ["ended_at", "score", "played_out"]
    by_player = ["server_id", "user_id", "day", "ended_at", "kind", "score", "played_out", "counts_on"]
    op.create_index("entries_by_player", "entries", by_player)
    op.create_index("entries_by_day", "entries", ["server_id", "counts_on", "user_id", "day", *result, "streak"])
    for period, number in (("week", "(counts_on + 2) / 7"), ("month", "month"), ("season", "season"), ("all", "0")):
        op.execute(
            f"INSERT INTO totals SELECT server_id, '{period}', number, user_id,"
            " count(day), count(daily_score), coalesce(sum(daily_score), 0), count(*), max(score)"
            f" FROM (SELECT *, {number} AS number, CASE WHEN day IS NOT NULL THEN score END AS daily_score"
            " FROM entries WHERE ended_at IS NOT NULL) AS finished GROUP BY server_id, number, user_id"
        )
