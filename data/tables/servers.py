"""Servers' settings."""

from sqlalchemy import BigInteger, Column, Index, Integer, Table, Text

from data.tables.columns import ID, metadata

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
