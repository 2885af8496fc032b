"""The reminders that players have asked for. `data.reminders` says what each column means."""

from sqlalchemy import BigInteger, Column, Integer, Table, Text

from data.tables.columns import ID, metadata, partial_index

reminders = Table(
    "reminders",
    metadata,
    Column("user_id", ID, primary_key=True, autoincrement=False),
    Column("zone", Text, nullable=False),
    Column("hour", Integer),
    Column("language", Text, nullable=False),
    Column("server_id", ID),
    Column("channel_id", ID),
    Column("direct_id", ID),
    Column("due_at", BigInteger),
    Column("sent_day", Integer),
    Column("ignored", Integer, nullable=False),
    Column("stopped", Text),
    partial_index("reminders_due", "due_at", where="due_at IS NOT NULL"),
)
