"""The tables as they are today. A test holds them to the migrations.

Times are milliseconds since 1970, UTC. A place is a server, or the channel of a DM.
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
    _partial_index(
        "games_casual",
        "user_id",
        "place_id",
        "kind",
        where="result IS NULL AND kind IN ('free', 'practice')",
        unique=True,
    ),
    _partial_index("games_going_by_code", "code", where="result IS NULL"),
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
