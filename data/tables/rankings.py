"""What a server's rankings are read from."""

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Index, Integer, Table, Text

from data.tables.columns import ID, metadata, partial_index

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
    partial_index(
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
