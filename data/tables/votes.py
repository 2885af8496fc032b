"""Games that a channel plays together, by vote."""

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Index, Integer, Table, Text

from data.tables.columns import ID, metadata, partial_index

vote_games = Table(
    "vote_games",
    metadata,
    Column("id", ID, primary_key=True, autoincrement=False),
    Column("server_id", ID),
    Column("channel_id", ID, nullable=False),
    Column("starter_id", ID),
    Column("language", Text, nullable=False),
    Column("text_only", Boolean, nullable=False),
    Column("guest", Boolean, nullable=False),
    Column("seconds", Integer, nullable=False),
    Column("code", Text, nullable=False),
    Column("moves", Text, nullable=False),
    Column("closes_at", BigInteger),
    Column("started_at", BigInteger, nullable=False),
    Column("ended_at", BigInteger),
    Column("coach_moves", Text),
    partial_index("vote_games_going", "channel_id", where="ended_at IS NULL", unique=True),
    partial_index("vote_games_going_by_code", "code", where="ended_at IS NULL"),
    partial_index("vote_games_closing", "closes_at", where="closes_at IS NOT NULL"),
    Index("vote_games_by_starter", "starter_id"),
    info={"players": {"starter_id": None}},
)

# A turn counts from 0, and `number` gives the order in which its votes were cast.
votes = Table(
    "votes",
    metadata,
    Column("vote_game_id", ID, ForeignKey("vote_games.id", ondelete="CASCADE"), primary_key=True),
    Column("turn", Integer, primary_key=True),
    Column("user_id", ID, primary_key=True),
    Column("name", Text, nullable=False),
    Column("cell", Text, nullable=False),
    Column("number", Integer, nullable=False),
    Index("votes_by_player", "user_id"),
)
