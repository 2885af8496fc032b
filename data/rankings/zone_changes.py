"""What a change of a server's time zone leaves behind."""

from collections.abc import Iterable
from datetime import datetime

from sqlalchemy import bindparam, select

from data.backends.session import Session
from data.backends.statement import Statement, insertion
from data.rankings.tables import members, past_zones, short_days
from data.servers import Server

# Of two changes in one millisecond, the first says what held until then.
_RETIRE = insertion(past_zones, update=[])
_SHORTEN = insertion(short_days, update=[])
_SHORT = Statement(select(short_days.c.day).where(short_days.c.server_id == bindparam("server_id")))
_SHORT_FOR_PLAYER = Statement(
    select(short_days.c.day)
    .join(members, members.c.server_id == short_days.c.server_id)
    .where(members.c.user_id == bindparam("user_id"))
)


async def add(session: Session, before: Server, now: datetime, shortened: Iterable[int]) -> None:
    await session.run(_RETIRE, server_id=before.id, ended_at=now, zone=before.zone, least_day=before.least_day)
    for day in shortened:
        await session.run(_SHORTEN, server_id=before.id, day=day)


async def short_in_server(session: Session, server_id: int) -> frozenset[int]:
    return frozenset(row.day for row in await session.run(_SHORT, server_id=server_id))


async def short_for_player(session: Session, user_id: int) -> frozenset[int]:
    """The days that were cut short in any server where they play."""
    return frozenset(row.day for row in await session.run(_SHORT_FOR_PLAYER, user_id=user_id))
