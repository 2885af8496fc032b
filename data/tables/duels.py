"""Duels, the news that their players are owed, and the challenges that limit pings."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, Table, Text, false

from data.tables.columns import ID, metadata

duels = Table(
    "duels",
    metadata,
    Column("id", ID, primary_key=True, autoincrement=False),
    Column("server_id", ID),
    Column("channel_id", ID, nullable=False),
    Column("language", Text, nullable=False),
    Column("challenger_id", ID),
    Column("challenger_name", Text),
    Column("opponent_id", ID),
    Column("opponent_name", Text),
    Column("stage", Text, nullable=False),
    Column("expires_at", BigInteger, nullable=False),
    Column("challenger_opened", Boolean, nullable=False, server_default=false()),
    Column("opponent_opened", Boolean, nullable=False, server_default=false()),
    Index("duels_by_challenger", "challenger_id"),
    Index("duels_by_opponent", "opponent_id"),
    Index("duels_by_stage", "stage", "expires_at"),
    info={"players": {"challenger_id": "challenger_name", "opponent_id": "opponent_name"}},
)

duel_notices = Table(
    "duel_notices",
    metadata,
    Column("duel_id", ID, primary_key=True),
    Column("user_id", ID, primary_key=True),
    Column("due_at", BigInteger, nullable=False),
    Column("failures", Integer, nullable=False),
    Index("duel_notices_by_player", "user_id"),
    Index("duel_notices_due", "due_at"),
)

# A row is the challenged player's, so a challenger who deletes their data cannot ping afresh.
duel_pings = Table(
    "duel_pings",
    metadata,
    Column("duel_id", ID, primary_key=True, autoincrement=False),
    Column("user_id", ID, nullable=False),
    Column("challenger_id", ID),
    Column("declined", Boolean, nullable=False),
    Column("expires_at", BigInteger, nullable=False),
    Index("duel_pings_by_player", "user_id"),
    Index("duel_pings_by_challenger", "challenger_id"),
    Index("duel_pings_expiring", "expires_at"),
    info={"players": {"challenger_id": None}},
)
