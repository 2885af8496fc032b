"""The tables as they are today. A test holds them to the migrations.

Times are milliseconds since 1970, UTC. A day is a daily's number. A place is a server, or the channel of a DM.
"""

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Index, Integer, MetaData, Table, Text, text

metadata = MetaData()

# SQLite's INTEGER has 64 bits too, and only that spelling makes a primary key the row's own address.
ID = BigInteger().with_variant(Integer(), "sqlite")


def _partial_index(name: str, *columns: str, where: str, unique: bool = False) -> Index:
    return Index(name, *columns, unique=unique, sqlite_where=text(where), postgresql_where=text(where))


facts = Table(
    "facts",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

games = Table(
    "games",
    metadata,
    Column("id", ID, primary_key=True, autoincrement=False),
    Column("user_id", ID, nullable=False),
    Column("place_id", ID, nullable=False),
    Column("server_id", ID),
    Column("kind", Text, nullable=False),
    Column("code", Text, nullable=False),
    Column("deck", Text, nullable=False),
    Column("moves", Text, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("private", Boolean, nullable=False),
    Column("unseen", Boolean, nullable=False),
    Column("started_at", BigInteger, nullable=False),
    Column("ended_at", BigInteger),
    Column("result", Text),
    Column("score", Integer),
    Column("day", Integer),
    Column("expires_at", BigInteger),
    Column("duel_id", ID),
    _partial_index(
        "games_casual",
        "user_id",
        "place_id",
        "kind",
        where="result IS NULL AND kind IN ('free', 'practice')",
        unique=True,
    ),
    _partial_index("games_going_by_code", "code", where="result IS NULL"),
    _partial_index("games_one_attempt", "user_id", "day", where="day IS NOT NULL", unique=True),
    _partial_index("games_expiring", "expires_at", where="result IS NULL AND expires_at IS NOT NULL"),
    _partial_index("games_by_duel", "duel_id", "user_id", where="duel_id IS NOT NULL", unique=True),
    Index("games_by_player", "user_id", "ended_at", "kind", "score"),
)

# The game that a player was last shown in a place, and the last of them that was free or practice.
seats = Table(
    "seats",
    metadata,
    Column("user_id", ID, primary_key=True),
    Column("place_id", ID, primary_key=True),
    Column("game_id", ID, ForeignKey("games.id", ondelete="CASCADE"), nullable=False),
    Column("casual_id", ID),
    Index("seats_by_game", "game_id"),
)

dailies = Table(
    "dailies",
    metadata,
    Column("day", Integer, primary_key=True, autoincrement=False),
    Column("code", Text, nullable=False),
    Column("par", Integer, nullable=False),
    Column("line", Text),
    Index("dailies_by_code", "code", unique=True),
)

# All that outlives a player's deletion, until the daily is unsealed.
spent_attempts = Table(
    "spent_attempts",
    metadata,
    Column("user_id", ID, primary_key=True),
    Column("day", Integer, primary_key=True),
)

# A ranked game counts in a server. The other columns repeat the game's, so that a ranking reads one index;
# `data.entries` copies them from `games` in the transaction that ends the game.
entries = Table(
    "entries",
    metadata,
    Column("game_id", ID, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    Column("server_id", ID, primary_key=True),
    Column("user_id", ID, nullable=False),
    Column("kind", Text, nullable=False),
    Column("day", Integer),
    Column("ended_at", BigInteger),
    Column("score", Integer),
    Column("played_out", Boolean, nullable=False),
    Index("entries_by_player", "server_id", "user_id", "day", "ended_at", "kind", "score", "played_out"),
    _partial_index(
        "entries_by_day", "server_id", "day", "user_id", "ended_at", "score", "played_out", where="day IS NOT NULL"
    ),
)

# The name that a player last played under in a server, so that rankings need no member list.
members = Table(
    "members",
    metadata,
    Column("user_id", ID, primary_key=True),
    Column("server_id", ID, primary_key=True),
    Column("name", Text, nullable=False),
    Column("hidden", Boolean, nullable=False),
    Index("members_by_server", "server_id", "hidden", "user_id"),
)

servers = Table(
    "servers",
    metadata,
    Column("id", ID, primary_key=True, autoincrement=False),
    Column("zone", Text, nullable=False),
    Column("language", Text),
    Column("locale", Text),
    Column("public_channels", Text, nullable=False),
    Column("post_channel_id", ID),
    Column("post_minute", Integer, nullable=False),
    Column("post_due_at", BigInteger),
    Column("posted_day", Integer),
    Column("post_fault", Text),
    Column("season", Integer, nullable=False),
    Column("season_started_at", BigInteger),
    Index("servers_by_post", "post_due_at"),
)

reviews = Table(
    "reviews",
    metadata,
    Column("game_id", ID, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True, autoincrement=False),
    Column("review", Text, nullable=False),
)

duels = Table(
    "duels",
    metadata,
    Column("id", ID, primary_key=True, autoincrement=False),
    Column("server_id", ID),
    Column("channel_id", ID, nullable=False),
    Column("message_id", ID),
    Column("language", Text, nullable=False),
    Column("challenger_id", ID),
    Column("challenger_name", Text),
    Column("opponent_id", ID),
    Column("opponent_name", Text),
    Column("stage", Text, nullable=False),
    Column("expires_at", BigInteger, nullable=False),
    Column("outdated", Boolean, nullable=False),
    Index("duels_by_challenger", "challenger_id"),
    Index("duels_by_opponent", "opponent_id"),
    Index("duels_by_stage", "stage", "expires_at"),
    Index("duels_outdated", "outdated"),
)

players = Table(
    "players",
    metadata,
    Column("user_id", ID, primary_key=True, autoincrement=False),
    Column("theme", Text, nullable=False),
    Column("text_only", Boolean, nullable=False),
    Column("preview", Boolean, nullable=False),
    Column("memory_aid", Boolean, nullable=False),
    Column("private", Boolean, nullable=False),
    Column("language", Text),
)
