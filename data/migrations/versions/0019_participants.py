"""A daily belongs to its player. Servers and groups list who takes part, with a copy of that player's own figures."""

from collections import defaultdict
from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
DAY_ZERO = date(2025, 12, 31)

_AVERAGE = """(
    SELECT CASE WHEN count(*) >= 5 THEN (20 * sum(points) + count(*)) / (2 * count(*)) END FROM (
        SELECT coalesce(g.score, 0) AS points FROM games g
        WHERE g.user_id = {0}.user_id AND g.day IS NOT NULL AND g.result IS NOT NULL AND {1}
        ORDER BY g.day DESC LIMIT 20) AS latest)
"""
_NOT_STRUCK = "NOT EXISTS (SELECT 1 FROM strikes s WHERE s.game_id = g.id AND s.server_id = participants.server_id)"
# Until now a daily counted only where it was opened.
_PARTICIPANTS = """
    INSERT INTO participants (server_id, user_id, opened_at, last_day)
    SELECT opened.server_id, g.user_id, max(g.started_at), max(g.day) + 29
    FROM (SELECT game_id, server_id FROM entries UNION ALL SELECT game_id, server_id FROM strikes) AS opened
    JOIN games g ON g.id = opened.game_id
    WHERE g.day IS NOT NULL AND NOT EXISTS (
        SELECT 1 FROM members m WHERE m.user_id = g.user_id AND m.server_id = opened.server_id AND m.gone)
    GROUP BY opened.server_id, g.user_id
"""
# The server's own streak stands in until the bot has reckoned the player's, which it begins as it starts.
_STREAKS = """
    UPDATE participants SET recheck_at = 0, streak = coalesce((
        SELECT e.streak FROM entries e
        WHERE e.server_id = participants.server_id AND e.user_id = participants.user_id AND e.streak > 0
            AND e.day + e.rests + 2 >= :today
        ORDER BY e.day DESC LIMIT 1), 0)
"""
_LATELY = "SELECT user_id FROM games WHERE day >= :today - 30"
_OWN_ZONES = f"SELECT DISTINCT user_id, zone FROM ({_LATELY}) AS lately LEFT JOIN players USING (user_id)"
_SERVERS = f"""
    SELECT m.user_id, m.gone, coalesce(s.zone, 'UTC') AS zone, coalesce(s.least_day, 0) AS least_day,
        coalesce(p.last_day, 0) AS last_day
    FROM members m LEFT JOIN servers s ON s.id = m.server_id
    LEFT JOIN participants p ON p.server_id = m.server_id AND p.user_id = m.user_id
    WHERE m.name <> '' AND m.user_id IN ({_LATELY}) ORDER BY p.opened_at DESC NULLS LAST, m.server_id
"""
_EXCUSE = "INSERT INTO excused_days VALUES (:user, 0, :day, 'upgrade') ON CONFLICT DO NOTHING"


def _today(zone: str) -> int:
    return (datetime.now(UTC).astimezone(ZoneInfo(zone)).date() - DAY_ZERO).days


def _excuse_closed_days(connection: sa.Connection) -> None:
    """A DM went by UTC, and every server of a player's kept their day open. No streak ends because that changes."""
    now, servers = {"today": _today("UTC")}, defaultdict(list)
    for server in connection.execute(sa.text(_SERVERS), now):
        servers[server.user_id].append(server)
    for user_id, zone in connection.execute(sa.text(_OWN_ZONES), now).all():
        dates = [(server, max(server.least_day, _today(server.zone))) for server in servers[user_id]]
        zone = zone or next((server.zone for server, _ in dates if not server.gone), "UTC")
        before = min([now["today"], *(day for _, day in dates)])
        after = min([_today(zone), *(day for server, day in dates if day <= server.last_day)])
        for day in range(before, after):
            connection.execute(sa.text(_EXCUSE), {"user": user_id, "day": day})


def upgrade() -> None:
    # This index goes first, or SQLite would go through all of it for each player's streak.
    op.drop_index("entries_by_day", "entries")
    op.add_column("members", sa.Column("is_group", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("members", sa.Column("venue_name", sa.Text))
    op.create_table(
        "participants",
        sa.Column("server_id", ID, primary_key=True),
        sa.Column("user_id", ID, primary_key=True),
        sa.Column("opened_at", sa.BigInteger, nullable=False),
        sa.Column("last_day", sa.Integer, nullable=False),
        sa.Column("average", sa.Integer),
        sa.Column("streak", sa.Integer, nullable=False, server_default="0"),
        sa.Column("streak_until", sa.BigInteger),
        sa.Column("recheck_at", sa.BigInteger),
        sqlite_with_rowid=False,
    )
    op.create_index("participants_by_player", "participants", ["user_id"])
    due = sa.text("recheck_at IS NOT NULL")
    op.create_index("participants_to_recheck", "participants", ["recheck_at"], sqlite_where=due, postgresql_where=due)
    op.execute(_PARTICIPANTS)
    op.execute(f"UPDATE participants SET average = {_AVERAGE.format('participants', _NOT_STRUCK)}")
    op.execute(sa.text(_STREAKS).bindparams(today=_today("UTC")))
    mark = _AVERAGE.format("games", "g.day < games.day")
    op.execute(f"UPDATE games SET mark = {mark} WHERE result IS NULL AND day IS NOT NULL")
    _excuse_closed_days(op.get_bind())

    op.drop_column("entries", "rests")
    op.create_index(
        "entries_by_day", "entries", ["server_id", "counts_on", "user_id", "day", "ended_at", "score", "run"]
    )
