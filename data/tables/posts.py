"""The day's table in each server, its timers, the champions, and who was given their role."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, Table, Text

from data.tables.columns import ID, metadata

day_tables = Table(
    "day_tables",
    metadata,
    Column("server_id", ID, primary_key=True),
    Column("day", Integer, primary_key=True),
    Column("channel_id", ID, nullable=False),
    Column("ping_role_id", ID),
    Column("looks_back", Boolean, nullable=False),
)

post_timers = Table(
    "post_timers",
    metadata,
    Column("server_id", ID, primary_key=True),
    Column("job", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("channel_id", ID),
    Column("due_at", BigInteger, nullable=False),
    Column("set_at", BigInteger, nullable=False),
    Column("running", Boolean, nullable=False),
    Column("again", Boolean, nullable=False),
    Index("post_timers_by_due", "due_at"),
    Index("post_timers_by_set", "set_at"),
)

# A week, month or season whose winners are settled. It outlives their data, so that nobody is named in their place.
titles = Table(
    "titles",
    metadata,
    Column("server_id", ID, primary_key=True),
    Column("period", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("day", Integer),
    Index("titles_by_day", "server_id", "day"),
)

champions = Table(
    "champions",
    metadata,
    Column("server_id", ID, primary_key=True),
    Column("period", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("user_id", ID, primary_key=True),
    Column("points", Integer, nullable=False),
    Index("champions_by_player", "user_id"),
)

role_holders = Table(
    "role_holders",
    metadata,
    Column("server_id", ID, primary_key=True),
    Column("user_id", ID, primary_key=True),
    Column("role_id", ID, primary_key=True),
    Column("erased", Boolean, nullable=False),
    Index("role_holders_by_player", "user_id"),
)
