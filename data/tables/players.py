"""Players' settings."""

from sqlalchemy import Boolean, Column, Table, Text, false

from data.tables.columns import ID, metadata

players = Table(
    "players",
    metadata,
    Column("user_id", ID, primary_key=True, autoincrement=False),
    Column("theme", Text, nullable=False),
    Column("text_only", Boolean, nullable=False),
    Column("preview", Boolean, nullable=False),
    Column("memory_aid", Boolean, nullable=False),
    Column("private", Boolean, nullable=False),
    Column("language", Text),
    Column("named_buttons", Boolean, nullable=False, server_default=false()),
)
