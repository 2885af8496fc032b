"""Races, their rounds, who is in them, and which game is whose round. `data.races` says what each column means."""

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Index, Integer, Table, Text

from data.tables.columns import ID, metadata, partial_index

races = Table(
    "races",
    metadata,
    Column("id", ID, primary_key=True, autoincrement=False),
    Column("server_id", ID),
    Column("channel_id", ID, nullable=False),
    Column("parent_id", ID),
    Column("language", Text, nullable=False),
    Column("maker_id", ID),
    Column("rounds", Integer, nullable=False),
    Column("minutes", Integer, nullable=False),
    Column("stage", Text, nullable=False),
    Column("round", Integer, nullable=False),
    Column("part", Integer, nullable=False),
    Column("can_post", Boolean, nullable=False),
    Column("made_at", BigInteger, nullable=False),
    Column("due_at", BigInteger),
    Index("races_by_maker", "maker_id"),
    partial_index("races_open_by_channel", "channel_id", where="due_at IS NOT NULL"),
    partial_index("races_due", "due_at", where="due_at IS NOT NULL"),
    info={"players": {"maker_id": None}},
)

race_rounds = Table(
    "race_rounds",
    metadata,
    Column("race_id", ID, ForeignKey("races.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("code", Text, nullable=False),
    Column("closed_at", BigInteger),
    Column("part", Integer),
    Column("spent", Text, nullable=False),
    partial_index("race_rounds_open", "code", where="closed_at IS NULL"),
)

racers = Table(
    "racers",
    metadata,
    Column("race_id", ID, ForeignKey("races.id", ondelete="CASCADE"), primary_key=True),
    Column("user_id", ID, primary_key=True),
    Column("name", Text, nullable=False),
    Column("joined_in", Integer, nullable=False),
    Column("joined_at", BigInteger, nullable=False),
    Index("racers_by_player", "user_id"),
)

race_games = Table(
    "race_games",
    metadata,
    Column("game_id", ID, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True, autoincrement=False),
    Column("race_id", ID, ForeignKey("races.id", ondelete="CASCADE"), nullable=False),
    Column("round", Integer, nullable=False),
    Column("user_id", ID, nullable=False),
    Index("race_games_one_each", "race_id", "round", "user_id", unique=True),
)
