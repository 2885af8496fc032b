"""The tables that a server's rankings are read from."""

from sqlalchemy import Boolean, Column, ForeignKey, Index, Integer, Table, Text, false

from data.columns import ID, Choice, Moment, metadata
from data.games import Kind
from data.periods import Period

# A ranked game counts in a server, on one day and so in one week, month and season. Its result repeats the game's,
# so that a ranking reads one index; `entries.copy_result` copies it in the transaction that ends the game.
entries = Table(
    "entries",
    metadata,
    Column("game_id", ID, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    Column("server_id", ID, primary_key=True),
    Column("user_id", ID, nullable=False),
    Column("kind", Choice(Kind), nullable=False),
    Column("day", Integer),
    Column("ended_at", Moment),
    Column("score", Integer),
    Column("played_out", Boolean, nullable=False),
    # A daily's own day; for any other game, the server's day on which it began.
    Column("counts_on", Integer, nullable=False, server_default="0"),
    Column("month", Integer, nullable=False, server_default="0"),
    Column("season", Integer, nullable=False, server_default="1"),
    # When a daily must have ended to count here.
    Column("closes_at", Moment),
    # For a daily that was played out: the player's streak here after it. See `streaks.Streak`.
    Column("streak", Integer, nullable=False, server_default="0"),
    Column("run", Integer, nullable=False, server_default="0"),
    Column("rests", Integer, nullable=False, server_default="0"),
    Index("entries_by_player", "server_id", "user_id", "day", "ended_at", "kind", "score", "played_out", "counts_on"),
    Index("entries_by_day", "server_id", "counts_on", "user_id", "day", "ended_at", "score", "streak", "run", "rests"),
)

# Stands for an entry while its result is struck. It keeps what a change of zone could otherwise move.
strikes = Table(
    "strikes",
    metadata,
    Column("game_id", ID, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    Column("server_id", ID, primary_key=True),
    Column("counts_on", Integer, nullable=False),
    Column("closes_at", Moment),
    Index("strikes_by_server", "server_id"),
)

# A player's finished entries, summed for each week, month and season, and for all time.
totals = Table(
    "totals",
    metadata,
    Column("server_id", ID, primary_key=True),
    Column("period", Choice(Period), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("user_id", ID, primary_key=True),
    # Dailies finished, dailies won, and the sum of their scores.
    Column("dailies", Integer, nullable=False),
    Column("wins", Integer, nullable=False),
    Column("points", Integer, nullable=False),
    # Games of any kind, and their highest score: NULL if none was won.
    Column("games", Integer, nullable=False),
    Column("best", Integer),
    Index("totals_by_player", "user_id"),
    sqlite_with_rowid=False,
)

# Where each season but a server's first begins: for dailies at a day, for other games at a moment.
seasons = Table(
    "seasons",
    metadata,
    Column("server_id", ID, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("started_at", Moment, nullable=False),
    Column("first_day", Integer, nullable=False),
)

# What decided a server's date until each change of its zone, so that a game keeps the day on which it began.
past_zones = Table(
    "past_zones",
    metadata,
    Column("server_id", ID, primary_key=True),
    Column("ended_at", Moment, primary_key=True),
    Column("zone", Text, nullable=False),
    Column("least_day", Integer, nullable=False),
)

# Days that a change of zone cut short or skipped. They break no streak.
short_days = Table(
    "short_days",
    metadata,
    Column("server_id", ID, primary_key=True),
    Column("day", Integer, primary_key=True),
)

# The name that a player last played under in a server, so that rankings need no member list.
# It is empty for a hidden player who deleted their data.
members = Table(
    "members",
    metadata,
    Column("user_id", ID, primary_key=True),
    Column("server_id", ID, primary_key=True),
    Column("name", Text, nullable=False),
    Column("hidden", Boolean, nullable=False),
    # Whether the player has left the server, and when Discord was last asked.
    Column("gone", Boolean, nullable=False, server_default=false()),
    Column("checked_at", Moment),
    Index("members_by_server", "server_id", "hidden", "user_id"),
    info={"outlives_deletion": True},
)
