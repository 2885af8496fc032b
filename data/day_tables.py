"""Each server's posts of the day's results. A row outlasts a deleted message, which is then not posted again."""

from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import Boolean, Column, Integer, Table, bindparam, delete, exists, or_, select

from data import outbox
from data.backends.session import Session
from data.backends.statement import Statement, insertion, values_of
from data.champions import champions, titles
from data.columns import ID, metadata
from data.outbox import Topic, Urgency
from data.rankings.tables import entries, strikes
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

_t = day_tables.c
_HERE, _USER = _t.server_id == bindparam("server_id"), bindparam("user_id", type_=ID)
_PUT = insertion(day_tables, update=["channel_id", "ping_role_id", "looks_back"])
_GET = Statement(select(day_tables).where(_HERE, _t.day == bindparam("day")), into=DayTable)
_LATEST = Statement(select(day_tables).where(_HERE).order_by(_t.day.desc()).limit(bindparam("count")), into=DayTable)
_REMOVE = Statement(delete(day_tables).where(_HERE, _t.day == bindparam("day")))

_e, _s = entries.c, strikes.c
_PLAYED = exists().where(_e.server_id == _t.server_id, _e.user_id == _USER, _e.day.between(_t.day - 1, _t.day))
_STRUCK = exists().where(_s.server_id == _t.server_id, _s.counts_on.between(_t.day - 1, _t.day))
_WON = exists().where(
    *(column == champions.c[column.name] for column in titles.primary_key),
    titles.c.server_id == _t.server_id,
    titles.c.day == _t.day,
    champions.c.user_id == _USER,
)
_ABOUT = Statement(select(_t.day).where(_HERE, or_(_PLAYED, _STRUCK, _WON)))


async def put(session: Session, table: DayTable) -> None:
    await session.run(_PUT, **values_of(table))


async def get(session: Session, server_id: int, day: int) -> DayTable | None:
    return await session.first(_GET, server_id=server_id, day=day)


async def latest(session: Session, server_id: int, count: int) -> list[DayTable]:
    """A server's latest tables, newest first."""
    return list(await session.run(_LATEST, server_id=server_id, count=count))


async def days_about(session: Session, server_id: int, user_id: int) -> list[int]:
    """The days of the tables that may show a player's daily or title, or a result that has been struck."""
    return [row.day for row in await session.run(_ABOUT, server_id=server_id, user_id=user_id)]


async def remove(session: Session, table: DayTable) -> None:
    """Forget a table. Its message stays in the channel, and is no longer updated."""
    await session.run(_REMOVE, server_id=table.server_id, day=table.day)
    await outbox.remove(session, table.key)
