"""The tables that rankings are read from. A group DM has its channel's ID in their `server_id` columns."""

from sqlalchemy import Boolean, Column, ForeignKey, Index, Integer, Table, Text, false

from data.columns import ID, Choice, Moment, metadata, partial_index
from data.games import Kind
from data.periods import Period

MILESTONES = 7, 30, 100, 365
# SQLite picks a partial index only for a query that spells its condition out in the same way.
AT_MILESTONE = f"streak IN {MILESTONES}"
UNLISTED = "(hidden OR gone)"

# A ranked game counts in a venue, on one day and so in one week, month and season. Its result repeats the game's,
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
    # When a daily must have ended to count here. A group has no close of its own.
    Column("closes_at", Moment),
    # For a daily that was played out: the player's streak after it, for the day's table.
    Column("streak", Integer, nullable=False, server_default="0"),
    # The player has played out at least this many dailies in a row here, up to this one.
    Column("run", Integer, nullable=False, server_default="0"),
    Index("entries_by_player", "server_id", "user_id", "day", "ended_at", "kind", "score", "played_out", "counts_on"),
    Index("entries_by_day", "server_id", "counts_on", "user_id", "day", "ended_at", "score", "run"),
    partial_index("entries_by_score", "server_id", "day", "score", "user_id", "ended_at", where="day IS NOT NULL"),
    partial_index(
        "entries_going", "server_id", "counts_on", "user_id", "closes_at", "ended_at", where="ended_at IS NULL"
    ),
    partial_index("entries_at_milestone", "server_id", "counts_on", "streak", "user_id", where=AT_MILESTONE),
)

# A strike replaces an entry while its result is struck. It keeps the values that a change of zone could move.
strikes = Table(
    "strikes",
    metadata,
    Column("game_id", ID, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    Column("server_id", ID, primary_key=True),
    Column("counts_on", Integer, nullable=False),
    Column("closes_at", Moment),
    Index("strikes_by_server", "server_id"),
)

# A player's finished entries, summed for each day, week, month and season, and for all time.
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

# How many players, listed or not, finished a daily with each score. A loss is -1.
day_scores = Table(
    "day_scores",
    metadata,
    Column("server_id", ID, primary_key=True),
    Column("day", Integer, primary_key=True),
    Column("score", Integer, primary_key=True),
    Column("players", Integer, nullable=False),
    sqlite_with_rowid=False,
)

# A player's form over each stretch of days to come, as their latest free games grow too old one by one.
forms = Table(
    "forms",
    metadata,
    Column("server_id", ID, primary_key=True),
    Column("first_day", Integer, primary_key=True),
    Column("user_id", ID, primary_key=True),
    Column("last_day", Integer, nullable=False),
    Column("points", Integer, nullable=False),
    Column("wins", Integer, nullable=False),
    Column("games", Integer, nullable=False),
    Index("forms_by_player", "user_id", "server_id"),
    sqlite_with_rowid=False,
)

# A player who has opened a daily in a venue, with a copy of their own figures for the venue's boards.
participants = Table(
    "participants",
    metadata,
    Column("server_id", ID, primary_key=True),
    Column("user_id", ID, primary_key=True),
    Column("opened_at", Moment, nullable=False),
    # The last daily whose result counts here without being opened here.
    Column("last_day", Integer, nullable=False),
    # The player's average in tenths, without the results that this server has struck.
    Column("average", Integer),
    Column("streak", Integer, nullable=False, server_default="0"),
    # When the streak ends unless the player plays.
    Column("streak_until", Moment),
    # When this copy needs renewing even if the player does nothing. Its streak is shown until then.
    Column("recheck_at", Moment),
    Index("participants_by_player", "user_id"),
    partial_index("participants_to_recheck", "recheck_at", where="recheck_at IS NOT NULL"),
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

# A player's streak as a day some weeks ago left it. The row is only a copy, so removing it changes no figure.
past_streaks = Table(
    "past_streaks",
    metadata,
    Column("user_id", ID, primary_key=True, autoincrement=False),
    *(Column(name, Integer, nullable=False) for name in ("day", "length", "run", "rests", "spent", "lost", "longest")),
)

# These days break no streak. A row applies to one player, to one venue or, if both IDs are 0, to everyone.
excused_days = Table(
    "excused_days",
    metadata,
    Column("user_id", ID, primary_key=True),
    Column("server_id", ID, primary_key=True),
    Column("day", Integer, primary_key=True),
    Column("cause", Text, nullable=False),
    Index("excused_days_by_day", "day"),
)

# The name that a player last played under in a venue, so that rankings need no member list.
# It is empty for a hidden player who deleted their data.
members = Table(
    "members",
    metadata,
    Column("user_id", ID, primary_key=True),
    Column("server_id", ID, primary_key=True),
    Column("name", Text, nullable=False),
    Column("hidden", Boolean, nullable=False),
    # Whether the player has left the server or its rankings, and when Discord was last asked.
    Column("gone", Boolean, nullable=False, server_default=false()),
    Column("checked_at", Moment),
    Column("is_group", Boolean, nullable=False, server_default=false()),
    # The name of the server or the group, by which the player finds it in /privacy.
    Column("venue_name", Text),
    partial_index("members_unlisted", "server_id", "user_id", "hidden", "gone", where=UNLISTED),
    info={"outlives_deletion": True},
)
