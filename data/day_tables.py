"""Each server's latest tables. A row says that its day has had one, whatever became of the message."""

from dataclasses import asdict, dataclass
from datetime import timedelta

from sqlalchemy import bindparam, delete, select

from data import messages
from data.backends.session import Session
from data.backends.statement import Statement, insertion
from data.messages import Key, Topic, Urgency
from data.tables.posts import day_tables

TABLE_MESSAGE = Topic("table", Urgency.TABLE, timedelta(seconds=5))
WELCOME_MESSAGE = Topic("welcome", Urgency.TABLE)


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


_HERE = day_tables.c.server_id == bindparam("server_id")
_PUT = insertion(day_tables, update=["channel_id", "ping_role_id", "looks_back"])
_ALL = Statement(select(day_tables).where(_HERE).order_by(day_tables.c.day))
_REMOVE = Statement(delete(day_tables).where(_HERE, day_tables.c.day == bindparam("day")))


async def put(session: Session, table: DayTable) -> None:
    await session.run(_PUT, **asdict(table))


async def of_server(session: Session, server_id: int) -> dict[int, DayTable]:
    """By day, oldest first."""
    rows = await session.run(_ALL, server_id=server_id)
    return {
        row.day: DayTable(server_id, row.day, row.channel_id, row.ping_role_id, bool(row.looks_back)) for row in rows
    }


async def remove(session: Session, table: DayTable) -> None:
    """Its message stays in the channel as it is."""
    await session.run(_REMOVE, server_id=table.server_id, day=table.day)
    await messages.remove(session, table.key)
