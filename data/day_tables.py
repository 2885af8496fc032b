"""Each server's latest posts of the day's results. A row stays even if its message is deleted."""

from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import Boolean, Column, Integer, Table, bindparam, delete, select

from data import outbox
from data.backends.session import Session
from data.backends.statement import Statement, insertion, values_of
from data.columns import ID, metadata
from data.outbox import Topic, Urgency
from data.timers import Key, Timer

TABLE_MESSAGE = Topic("table", Urgency.TABLE, timedelta(seconds=5))
POST_TIMER = Timer("daily post")
TABLE_TIMER = Timer("table changes")
"""Posts a day's table, and brings it up to date as days close."""


@dataclass(frozen=True, slots=True)
class DayTable:
    server_id: int
    day: int
    channel_id: int
    ping_role_id: int | None = None
    looks_back: bool = False
    """Whether the day before has closed, so that its recap and any champions are final."""

    @property
    def key(self) -> Key:
        return TABLE_MESSAGE.of(self.server_id, self.day)


day_tables = Table(
    "day_tables",
    metadata,
    Column("server_id", ID, primary_key=True),
    Column("day", Integer, primary_key=True),
    Column("channel_id", ID, nullable=False),
    Column("ping_role_id", ID),
    Column("looks_back", Boolean, nullable=False),
)

_HERE = day_tables.c.server_id == bindparam("server_id")
_PUT = insertion(day_tables, update=["channel_id", "ping_role_id", "looks_back"])
_ALL = Statement(select(day_tables).where(_HERE).order_by(day_tables.c.day), into=DayTable)
_REMOVE = Statement(delete(day_tables).where(_HERE, day_tables.c.day == bindparam("day")))


async def put(session: Session, table: DayTable) -> None:
    await session.run(_PUT, **values_of(table))


async def of_server(session: Session, server_id: int) -> dict[int, DayTable]:
    """A server's tables by day, oldest first."""
    return {table.day: table for table in await session.run(_ALL, server_id=server_id)}


async def remove(session: Session, table: DayTable) -> None:
    """Forget a table. Its message stays in the channel, and is no longer updated."""
    await session.run(_REMOVE, server_id=table.server_id, day=table.day)
    await outbox.remove(session, table.key)
