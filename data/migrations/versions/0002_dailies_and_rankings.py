"""Dailies, servers' settings, and entries: where each ranked game counts, laid out so that a ranking reads one index.

Free games that ended in a server before this get their entries, so no result is left off a board.
"""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def _partial_index(name: str, table: str, columns: list[str], where: str, unique: bool = False) -> None:
    op.create_index(name, table, columns, unique=unique, sqlite_where=sa.text(where), postgresql_where=sa.text(where))


def upgrade() -> None:
    op.add_column("games", sa.Column("day", sa.Integer))
    op.add_column("games", sa.Column("expires_at", sa.BigInteger))
    _partial_index("games_one_attempt", "games", ["user_id", "day"], "day IS NOT NULL", unique=True)
    _partial_index("games_expiring", "games", ["expires_at"], "result IS NULL AND expires_at IS NOT NULL")
    op.create_table(
        "dailies",
        sa.Column("day", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("code", sa.Text, nullable=False),
        sa.Column("par", sa.Integer, nullable=False),
        sa.Column("line", sa.Text),
    )
    op.create_index("dailies_by_code", "dailies", ["code"], unique=True)
    op.create_table(
        "spent_attempts",
        sa.Column("user_id", ID, primary_key=True),
        sa.Column("day", sa.Integer, primary_key=True),
    )
    op.create_table(
        "entries",
        sa.Column("game_id", ID, sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("server_id", ID, primary_key=True),
        sa.Column("user_id", ID, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("day", sa.Integer),
        sa.Column("ended_at", sa.BigInteger),
        sa.Column("score", sa.Integer),
        sa.Column("played_out", sa.Boolean, nullable=False),
    )
    op.execute(
        "INSERT INTO entries (game_id, server_id, user_id, kind, ended_at, score, played_out)"
        " SELECT id, server_id, user_id, kind, ended_at, score, result <> 'resigned' FROM games"
        " WHERE kind = 'free' AND result IS NOT NULL AND server_id IS NOT NULL"
    )
    op.create_index(
        "entries_by_player", "entries", ["server_id", "user_id", "day", "ended_at", "kind", "score", "played_out"]
    )
    _partial_index(
        "entries_by_day",
        "entries",
        ["server_id", "day", "user_id", "ended_at", "score", "played_out"],
        "day IS NOT NULL",
    )
    op.create_table(
        "members",
        sa.Column("user_id", ID, primary_key=True),
        sa.Column("server_id", ID, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("hidden", sa.Boolean, nullable=False),
    )
    op.create_index("members_by_server", "members", ["server_id", "hidden", "user_id"])
    op.create_table(
        "servers",
        sa.Column("id", ID, primary_key=True, autoincrement=False),
        sa.Column("zone", sa.Text, nullable=False),
        sa.Column("language", sa.Text),
        sa.Column("locale", sa.Text),
        sa.Column("public_channels", sa.Text, nullable=False),
        sa.Column("post_channel_id", ID),
        sa.Column("post_minute", sa.Integer, nullable=False),
        sa.Column("post_due_at", sa.BigInteger),
        sa.Column("posted_day", sa.Integer),
        sa.Column("post_fault", sa.Text),
        sa.Column("season", sa.Integer, nullable=False),
        sa.Column("season_started_at", sa.BigInteger),
    )
    op.create_index("servers_by_post", "servers", ["post_due_at"])
