"""Servers' settings."""

from sqlalchemy import BigInteger, Boolean, Column, Integer, Table, Text, true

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
    Column("least_day", Integer, nullable=False, server_default="0"),
    Column("shows_table", Boolean, nullable=False, server_default=true()),
    Column("ping_role_id", ID),
    Column("champion_role_id", ID),
    Column("role_fault", Text),
)
