"""Games, and which of them typed commands mean."""

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Index, Integer, Table, Text

from data.tables.columns import ID, metadata, partial_index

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
    Column("started_at", BigInteger, nullable=False),
    Column("ended_at", BigInteger),
    Column("result", Text),
    Column("score", Integer),
    Column("day", Integer),
    Column("expires_at", BigInteger),
    Column("duel_id", ID),
    partial_index(
        "games_casual",
        "user_id",
        "place_id",
        "kind",
        where="result IS NULL AND kind IN ('free', 'practice')",
        unique=True,
    ),
    partial_index("games_going_by_code", "code", where="result IS NULL"),
    partial_index("games_one_attempt", "user_id", "day", where="day IS NOT NULL", unique=True),
    partial_index("games_expiring", "expires_at", where="result IS NULL AND expires_at IS NOT NULL"),
    partial_index("games_by_duel", "duel_id", "user_id", where="duel_id IS NOT NULL", unique=True),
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

# The last board that Discord confirmed to a player in a place. It has no game if it was a lesson's or a puzzle's.
sightings = Table(
    "sightings",
    metadata,
    Column("user_id", ID, primary_key=True),
    Column("place_id", ID, primary_key=True),
    Column("game_id", ID, ForeignKey("games.id", ondelete="CASCADE")),
    Column("revision", Integer, nullable=False),
    Column("sent_at", BigInteger, nullable=False),
    Index("sightings_by_game", "game_id"),
)

# The practice that a Replace button would start instead of a game. A deal code can be too long for a custom ID.
replacements = Table(
    "replacements",
    metadata,
    Column("id", ID, primary_key=True, autoincrement=False),
    Column("game_id", ID, ForeignKey("games.id", ondelete="CASCADE"), nullable=False),
    Column("code", Text, nullable=False),
    Column("moves", Text, nullable=False),
    Column("private", Boolean, nullable=False),
    Index("replacements_by_game", "game_id"),
)
