"""The one list of days that break no streak and spend no rest day."""

from collections.abc import Iterable
from enum import StrEnum

from sqlalchemy import BigInteger, Integer, Text, bindparam, delete, literal, select, union_all

from data.backends.session import Session
from data.backends.statement import Statement, for_dialect, insertion
from data.rankings.membership import MEMBERS
from data.rankings.tables import excused_days, members


class Cause(StrEnum):
    SERVER_ZONE = "server zone"
    OWN_ZONE = "own zone"
    DOWNTIME = "downtime"
    RESTORE = "restore"
    UPGRADE = "upgrade"
    """Only migration 0019 excuses days for this cause."""


_x = excused_days.c
_SERVER, _DAY = bindparam("server_id", type_=BigInteger), bindparam("day", type_=Integer)
_FOR_ALL = select(_x.day, _x.cause).where(_x.user_id == 0, _x.server_id == 0)
IN_VENUE = select(_x.day).where(_x.user_id == 0, _x.server_id.in_([literal(0), _SERVER]))
"""This subquery gives the days that do not break the streak of the venue whose ID is bound as `server_id`."""

_ADD = insertion(excused_days, update=[])
_OTHERS = MEMBERS.where(members.c.user_id != bindparam("except_id", type_=BigInteger))
_FOR_MEMBERS = _OTHERS.add_columns(literal(0), _DAY, bindparam("cause", type_=Text))
_ADD_MEMBERS = Statement(
    lambda dialect: for_dialect(dialect, excused_days).from_select(_x.keys(), _FOR_MEMBERS).on_conflict_do_nothing()
)
_OF_PLAYER = Statement(union_all(_FOR_ALL, select(_x.day, _x.cause).where(_x.user_id == bindparam("user"))))
_FORGET = Statement(delete(excused_days).where(_x.day > _DAY))


async def add(session: Session, days: Iterable[int], cause: Cause, *, user_id: int = 0, venue_id: int = 0) -> None:
    """Excuse days for one player, for one venue's own streak or, with neither ID, for every streak."""
    await add_each(session, [(user_id, venue_id, day) for day in days], cause)


async def add_each(session: Session, keys: Iterable[tuple[int, int, int]], cause: Cause) -> None:
    """Excuse many days at once. Each key is a player's ID or 0, a venue's ID or 0, and a day."""
    rows = [{"user_id": user, "server_id": venue, "day": day, "cause": cause.value} for user, venue, day in keys]
    await session.run_many(_ADD, rows)


async def add_for_members(session: Session, days: Iterable[int], cause: Cause, venue_id: int, except_id: int) -> None:
    """Excuse days for all of a venue's players but one."""
    for day in days:
        await session.run(_ADD_MEMBERS, venue=venue_id, day=day, cause=cause.value, except_id=except_id)


async def of_player(session: Session, user_id: int) -> dict[int, Cause]:
    """The days that do not break a player's streak, each with its cause."""
    return {row.day: Cause(row.cause) for row in await session.run(_OF_PLAYER, user=user_id)}


async def forget_after(session: Session, day: int) -> None:
    await session.run(_FORGET, day=day)
