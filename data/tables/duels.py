"""Duels."""

from sqlalchemy import BigInteger, Column, Index, Table, Text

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
    Index("duels_by_challenger", "challenger_id"),
    Index("duels_by_opponent", "opponent_id"),
    Index("duels_by_stage", "stage", "expires_at"),
    info={"players": {"challenger_id": "challenger_name", "opponent_id": "opponent_name"}},
)
