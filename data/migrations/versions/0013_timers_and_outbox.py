"""One table of timers and one outbox, in place of each feature's own. All that was pending carries over."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")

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
    "'champion role', server_id, 0, NULL FROM post_timers WHERE job = 'role'",
    "'old pings', 0, 0, NULL FROM duel_pings LIMIT 1",
    "'spent attempts', 0, 0, NULL FROM spent_attempts LIMIT 1",
    "'review backlog', 0, 0, NULL FROM review_backlog LIMIT 1",
)


def _index_players(table: str) -> None:
    named = sa.text("user_id IS NOT NULL")
    op.create_index(f"{table}_by_player", table, ["user_id"], sqlite_where=named, postgresql_where=named)


def _fill_outbox() -> None:
    random = "hex(randomblob(12))" if op.get_bind().dialect.name == "sqlite" else "left(md5(random()::text), 24)"
    columns = "topic, subject_id, part, channel_id, user_id, message_id, state, version, guest, token, token_expires_at"
    for rows in (_MESSAGES, _DUEL_NOTICES, _SEASONS_TO_NAME):
        found = f"SELECT *, 0, 0, {random} FROM ({rows}) AS found"
        op.execute(f"INSERT INTO outbox ({columns}, written, not_before, nonce) {found}")


def upgrade() -> None:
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
