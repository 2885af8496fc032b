"""One outbox and one table of timers, races at a set time, rest days, strikes and the bot's own champion role."""

from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
DAY_ZERO = date(2025, 12, 31)

# A post that was on its way has no known nonce, so it is not sent again.
_MESSAGES = """
    SELECT topic, subject_id, part, channel_id, CAST(NULL AS BIGINT), message_id,
        CASE state WHEN 'unconfirmed' THEN 'awaited' ELSE state END,
        CASE WHEN due_at IS NULL THEN 0 ELSE 1 END, guest, token, token_expires_at
    FROM messages
"""
# A guest cannot write in the duel's channel, so the notice goes by DM.
_DUEL_NOTICES = """
    SELECT 'duel notice', duel_id, user_id, CASE WHEN guest THEN 0 ELSE duels.channel_id END, user_id,
        CAST(NULL AS BIGINT), 'unsent', 1, FALSE, CAST(NULL AS TEXT), CAST(NULL AS BIGINT)
    FROM duel_notices JOIN duels ON duels.id = duel_id LEFT JOIN messages ON topic = 'duel' AND subject_id = duel_id
"""
_SEASONS_TO_NAME = """
    SELECT 'season', server_id, number, channel_id, CAST(NULL AS BIGINT),
        CAST(NULL AS BIGINT), 'awaited', 0, FALSE, CAST(NULL AS TEXT), CAST(NULL AS BIGINT)
    FROM post_timers WHERE job = 'season' AND channel_id IS NOT NULL AND NOT EXISTS (
        SELECT 1 FROM messages WHERE topic = 'season' AND subject_id = server_id AND part = number)
"""
# Each gives a kind, a subject, a part and a player. A job finds its own time, so all start out as due.
_TIMERS = (
    "topic, subject_id, part, user_id FROM outbox WHERE version > written",
    "'expiry', id, 0, NULL FROM games WHERE result IS NULL AND expires_at IS NOT NULL",
    "'duel lapse', id, 0, NULL FROM duels WHERE stage = 'open'",
    "'race deadline', id, 0, NULL FROM races WHERE due_at IS NOT NULL",
    "'vote turn', id, 0, NULL FROM vote_games WHERE closes_at IS NOT NULL",
    "'reminder', user_id, 0, user_id FROM reminders WHERE due_at IS NOT NULL",
    "'daily post', server_id, 0, NULL FROM post_timers WHERE job = 'post'",
    "'table changes', server_id, number, NULL FROM post_timers WHERE job = 'table'",
    "'season end', server_id, number, NULL FROM post_timers WHERE job = 'season'",
    """'champion role', id, 0, NULL FROM (SELECT server_id AS id FROM post_timers WHERE job = 'role'
    UNION SELECT id FROM servers WHERE champion_role_id IS NOT NULL) AS with_a_role""",
    "'old pings', 0, 0, NULL FROM duel_pings LIMIT 1",
    "'spent attempts', 0, 0, NULL FROM spent_attempts LIMIT 1",
    "'review backlog', 0, 0, NULL FROM review_backlog LIMIT 1",
)
_MARKS = """
    UPDATE games SET mark = (
        SELECT CASE WHEN count(*) >= 5 THEN (20 * sum(points) + count(*)) / (2 * count(*)) END FROM (
            SELECT coalesce(e.score, 0) AS points FROM entries e
            WHERE e.server_id = games.server_id AND e.user_id = games.user_id
                AND e.day < games.day AND e.ended_at IS NOT NULL
            ORDER BY e.day DESC LIMIT 20) AS latest)
    WHERE result IS NULL AND day IS NOT NULL
"""


def _index_players(table: str) -> None:
    named = sa.text("user_id IS NOT NULL")
    op.create_index(f"{table}_by_player", table, ["user_id"], sqlite_where=named, postgresql_where=named)


def _fill_outbox() -> None:
    random = "hex(randomblob(12))" if op.get_bind().dialect.name == "sqlite" else "left(md5(random()::text), 24)"
    columns = "topic, subject_id, part, channel_id, user_id, message_id, state, version, guest, token, token_expires_at"
    for rows in (_MESSAGES, _DUEL_NOTICES, _SEASONS_TO_NAME):
        found = f"SELECT *, 0, 0, {random} FROM ({rows}) AS found"
        op.execute(f"INSERT INTO outbox ({columns}, written, not_before, nonce) {found}")


def _outbox_and_timers() -> None:
    """Replace each feature's own tables of due work. All that was pending carries over."""
    op.create_table(
        "outbox",
        sa.Column("topic", sa.Text, primary_key=True),
        sa.Column("subject_id", ID, primary_key=True),
        sa.Column("part", ID, primary_key=True),
        sa.Column("channel_id", ID, nullable=False),
        sa.Column("user_id", ID),
        sa.Column("message_id", ID),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("written", sa.Integer, nullable=False),
        sa.Column("not_before", sa.BigInteger, nullable=False),
        sa.Column("nonce", sa.Text, nullable=False),
        sa.Column("sent_at", sa.BigInteger),
        sa.Column("guest", sa.Boolean, nullable=False),
        sa.Column("token", sa.Text),
        sa.Column("token_expires_at", sa.BigInteger),
    )
    _index_players("outbox")
    _fill_outbox()

    op.create_table(
        "timers",
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("subject_id", ID, primary_key=True),
        sa.Column("part", ID, primary_key=True),
        sa.Column("user_id", ID),
        sa.Column("due_at", sa.BigInteger, nullable=False),
        sa.Column("set_at", sa.BigInteger, nullable=False),
        sa.Column("lease", ID),
        sa.Column("woken", sa.Boolean, nullable=False),
        sa.Column("failures", sa.Integer, nullable=False),
    )
    op.create_index("timers_by_due", "timers", ["kind", "due_at"])
    op.create_index("timers_by_set", "timers", ["kind", "set_at"])
    _index_players("timers")
    for rows in _TIMERS:
        columns = "due_at, set_at, woken, failures, kind, subject_id, part, user_id"
        op.execute(f"INSERT INTO timers ({columns}) SELECT 0, 0, FALSE, 0, {rows}")

    for table in ("messages", "post_timers", "duel_notices"):
        op.drop_table(table)
    for index in ("games_expiring", "races_due", "vote_games_closing", "reminders_due", "review_backlog_by_claim"):
        op.drop_index(index)
    op.drop_column("review_backlog", "free_at")


def _races_at_a_set_time() -> None:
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


def _rest_days() -> None:
    op.drop_index("entries_by_day", "entries")
    for name in ("run", "rests"):
        op.add_column("entries", sa.Column(name, sa.Integer, nullable=False, server_default="0"))
    if first := _first_rest_day(op.get_bind()):
        op.execute(f"INSERT INTO facts (name, value) VALUES ('first rest day', '{first}')")
        rests = f"CASE WHEN day + 1 < {first} THEN 0 WHEN streak >= 14 THEN 2 ELSE streak / 7 END"
        op.execute(f"UPDATE entries SET run = streak, rests = {rests} WHERE streak > 0")
    by_day = ["server_id", "counts_on", "user_id", "day", "ended_at", "score", "streak", "run", "rests"]
    op.create_index("entries_by_day", "entries", by_day)


def _marks_strikes_and_leavers() -> None:
    op.add_column("games", sa.Column("mark", sa.Integer))
    op.execute(_MARKS)
    op.drop_index("games_by_player", "games")
    op.create_index("games_by_player", "games", ["user_id", "ended_at", "kind", "score", "day", "result"])

    op.create_table(
        "strikes",
        sa.Column("game_id", ID, sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("server_id", ID, primary_key=True),
        sa.Column("counts_on", sa.Integer, nullable=False),
        sa.Column("closes_at", sa.BigInteger),
    )
    op.create_index("strikes_by_server", "strikes", ["server_id"])
    op.add_column("members", sa.Column("gone", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("members", sa.Column("checked_at", sa.BigInteger))


def _own_role_and_second_title() -> None:
    for name in ("gives_role", "role_refused"):
        op.add_column("servers", sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false()))
    # The role's job makes the new role, and takes the chosen one back from those in `role_holders`.
    op.execute("UPDATE servers SET gives_role = TRUE, champion_role_id = NULL WHERE champion_role_id IS NOT NULL")
    # The outbox, `day_tables` and `seasons` say the same.
    for name in ("post_fault", "role_fault", "posted_day", "season_started_at"):
        op.drop_column("servers", name)

    # SQLite cannot change a primary key.
    op.execute("CREATE TABLE champions_before AS SELECT * FROM champions")
    op.drop_table("champions")
    op.create_table(
        "champions",
        sa.Column("server_id", ID, primary_key=True),
        sa.Column("period", sa.Text, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("user_id", ID, primary_key=True),
        sa.Column("honour", sa.Text, primary_key=True),
        sa.Column("points", sa.Integer, nullable=False),
    )
    op.create_index("champions_by_player", "champions", ["user_id"])
    op.execute(
        "INSERT INTO champions SELECT server_id, period, number, user_id, 'champion', points FROM champions_before"
    )
    op.drop_table("champions_before")


def upgrade() -> None:
    _outbox_and_timers()
    _races_at_a_set_time()
    _rest_days()
    _marks_strikes_and_leavers()
    _own_role_and_second_title()
