"""The public messages that the bot keeps true. `data.messages` says what each column means."""

from sqlalchemy import BigInteger, Boolean, Column, Integer, Table, Text

from data.tables.columns import ID, metadata, partial_index

messages = Table(
    "messages",
    metadata,
    Column("topic", Text, primary_key=True),
    Column("subject_id", ID, primary_key=True),
    Column("part", Integer, primary_key=True),
    Column("channel_id", ID, nullable=False),
    Column("message_id", ID),
    Column("state", Text, nullable=False),
    Column("urgency", Integer, nullable=False),
    Column("version", Integer, nullable=False),
    Column("due_at", BigInteger),
    Column("not_before", BigInteger, nullable=False),
    Column("failures", Integer, nullable=False),
    Column("guest", Boolean, nullable=False),
    Column("token", Text),
    Column("token_expires_at", BigInteger),
    partial_index("messages_due", "urgency", "due_at", where="due_at IS NOT NULL"),
)
