"""The one list of days that break no streak and spend no rest day."""

from collections.abc import Iterable, Sequence
from enum import StrEnum

from sqlalchemy import BigInteger, ColumnElement, Integer, bindparam, delete, exists, literal, select

from data.backends.session import Session
from data.backends.statement import Statement, for_dialect, insertion
from data.games import PLAYED_OUT, games
from data.rankings.membership import MEMBERS
from data.rankings.tables import excused_days, members

DAYS_BETWEEN_MOVES = 30


class Cause(StrEnum):
    SERVER_ZONE = "server zone"
    OWN_ZONE = "own zone"
    DOWNTIME = "downtime"
    RESTORE = "restore"
    UPGRADE = "upgrade"
    """Only migration 0019 excuses days for this cause."""


_x = excused_days.c
_SERVER, _USER = bindparam("server_id", type_=BigInteger), bindparam("user", type_=BigInteger)
_DAY, _FIRST = bindparam("day", type_=Integer), bindparam("first", type_=Integer)
IN_VENUE = select(_x.day).where(_x.user_id == 0, _x.server_id.in_([literal(0), _SERVER]))
"""This subquery gives the days that do not break the streak of the venue whose ID is bound as `server_id`."""


def _may_move(user_id: ColumnElement[int]) -> ColumnElement[bool]:
    """A condition that holds if a change of zone may excuse a player's days, from the one that is bound as `first`.

    It does not if any change, theirs or a server's, has lately excused a day that they did not play. Without that
    limit anyone could keep a streak without playing, since anyone can make a server and move it every day.
    """
    earlier = excused_days.alias("earlier").c
    played = exists().where(games.c.user_id == earlier.user_id, games.c.day == earlier.day, PLAYED_OUT)
    return ~exists().where(
        earlier.user_id == user_id,
        earlier.server_id == 0,
        earlier.day.between(_FIRST - DAYS_BETWEEN_MOVES, _FIRST - 1),
        (earlier.cause == Cause.OWN_ZONE.value) | (earlier.cause == Cause.SERVER_ZONE.value),
        ~played.correlate_except(games),
    )


_ADD = insertion(excused_days, update=[])
_MAY_MOVE = Statement(select(literal(1)).where(_may_move(_USER)))
_FOR_MEMBERS = MEMBERS.add_columns(literal(0), _DAY, literal(Cause.SERVER_ZONE.value)).where(
    _may_move(members.c.user_id)
)
_ADD_MEMBERS = Statement(
    lambda dialect: for_dialect(dialect, excused_days).from_select(_x.keys(), _FOR_MEMBERS).on_conflict_do_nothing()
)
_OF_PLAYER = Statement(select(_x.day).where(_x.user_id.in_([literal(0), _USER]), _x.server_id == 0, _x.day > _DAY))
_FORGET = Statement(delete(excused_days).where(_x.day > _DAY))


async def add(session: Session, days: Iterable[int], cause: Cause, *, user_id: int = 0, venue_id: int = 0) -> None:
    """Excuse days for one player, for one venue's own streak or, with neither ID, for every streak."""
    rows = [{"user_id": user_id, "server_id": venue_id, "day": day, "cause": cause.value} for day in days]
    await session.run_many(_ADD, rows)


async def may_move(session: Session, user_id: int, first_day: int) -> bool:
    """Whether a change of zone may excuse a player's days from this one on."""
    return bool(await session.value(_MAY_MOVE, user=user_id, first=first_day))


async def add_for_members(session: Session, days: Sequence[int], server_id: int) -> None:
    """Excuse the days that a server's change of zone cuts short, for each of its players who `may_move`."""
    for day in days:
        await session.run(_ADD_MEMBERS, venue=server_id, day=day, first=days[0])


async def of_player(session: Session, user_id: int, after_day: int = 0) -> set[int]:
    """The days that do not break a player's streak."""
    return {row.day for row in await session.run(_OF_PLAYER, user=user_id, day=after_day)}


async def forget_after(session: Session, day: int) -> None:
    await session.run(_FORGET, day=day)
