"""Who takes part in a venue's dailies, and the copies of their average and streak that its boards are sorted by."""

from collections.abc import Collection
from datetime import datetime, timedelta

from sqlalchemy import BigInteger, ClauseElement, bindparam, case, func, or_, select, update
from sqlalchemy.engine import Dialect

from data import periods, timers
from data.backends.session import Session
from data.backends.statement import Statement, for_dialect
from data.columns import EPOCH, Moment
from data.games import games
from data.rankings import streaks
from data.rankings.averages import average
from data.rankings.membership import MEMBERS
from data.rankings.tables import entries, participants
from data.timers import Timer

TAKES_PART_FOR = 30
"""Opening a daily in a venue makes this many dailies count there, that one included."""
RECHECK_TIMER = Timer("recheck streaks")

_p, _e = participants.c, entries.c
_SERVER, _USER = bindparam("server", type_=BigInteger), bindparam("user", type_=BigInteger)
_HERE, _OWN = _p.server_id == _SERVER, _p.user_id == _USER
_NOW = bindparam("now", type_=Moment)
AVERAGE = average(_p.user_id, venue_id=_p.server_id)


def _join(dialect: Dialect) -> ClauseElement:
    row = {"server_id": _SERVER, "user_id": _USER, "opened_at": _NOW, "last_day": bindparam("until")}
    insert = for_dialect(dialect, participants).values(row)
    new = insert.excluded
    changes = {
        "opened_at": new.opened_at,
        "last_day": case((new.last_day > _p.last_day, new.last_day), else_=_p.last_day),
    }
    return insert.on_conflict_do_update(index_elements=list(participants.primary_key), set_=changes)


_JOIN = Statement(_join)
_COPY = Statement(
    update(participants)
    .where(_OWN)
    .values(
        average=AVERAGE, streak=bindparam("length"), streak_until=bindparam("ends"), recheck_at=bindparam("changes")
    )
)
_COPY_AVERAGE = Statement(update(participants).where(_HERE, _OWN).values(average=AVERAGE))
_ATTEMPT = select(games.c.id).where(games.c.user_id == _USER, games.c.day == bindparam("of_day")).scalar_subquery()
_NOTE_STREAK = Statement(
    update(entries)
    .where(_e.game_id == _ATTEMPT, _e.played_out, or_(_e.closes_at.is_(None), _e.closes_at >= _NOW))
    .values(streak=bindparam("length"))
)
# A streak that ended longer ago than this cannot be revived by a change of zone or by an excused day.
_REVIVABLE = timedelta(days=3)
_DOUBT = update(participants).where(or_(_p.streak == 0, _p.streak_until > bindparam("ended"))).values(recheck_at=EPOCH)
_DOUBT_VENUE = Statement(_DOUBT.where(_p.user_id.in_(MEMBERS), _p.last_day >= bindparam("first")))
_DOUBT_PLAYER = Statement(_DOUBT.where(_OWN))
_DOUBT_ALL = Statement(_DOUBT.where(_p.last_day >= bindparam("first")))
_DUE = Statement(
    select(_p.user_id)
    .where(_p.recheck_at <= _NOW, or_(_SERVER == 0, _p.server_id + 0 == _SERVER))
    .limit(bindparam("count"))
)
_NEXT_DUE = Statement(select(func.min(_p.recheck_at)).where(_p.recheck_at.is_not(None)))
_FROM_AFAR = Statement(
    select(_p.user_id).where(
        _HERE, _p.user_id.in_(bindparam("user_ids", expanding=True)), _p.last_day < bindparam("until")
    )
)
_LAST_DAY = Statement(select(func.max(_p.last_day)).where(_HERE))


async def join(session: Session, venue_id: int, user_id: int, day: int, now: datetime) -> None:
    """Note that a player has opened a daily in a venue. Call `refresh` later in the same transaction."""
    await session.run(_JOIN, server=venue_id, user=user_id, now=now, until=day + TAKES_PART_FOR - 1)


async def refresh(session: Session, user_id: int, now: datetime) -> None:
    """Copy a player's average and streak to each of their venues. The transaction must lock the player."""
    found = await streaks.renew(session, user_id, now)
    await session.run(_COPY, user=user_id, length=found.current.length, ends=found.ends_at, changes=found.changes_at)
    recent = [{"of_day": day, "length": found.on(day).length} for day in periods.sealed_days(now)]
    lengths = [{"user": user_id, "now": now, **each} for each in recent if each["length"]]
    await session.run_many(_NOTE_STREAK, lengths)
    if found.changes_at:
        timers.wake(session, RECHECK_TIMER.of())


async def copy_average(session: Session, venue_id: int, user_id: int) -> None:
    await session.run(_COPY_AVERAGE, server=venue_id, user=user_id)


async def recheck(session: Session, since: datetime, *, venue_id: int = 0, user_id: int = 0) -> None:
    """Have the streaks of a venue's players, of one player or of everyone copied again, a few at a time.

    This follows a change of zones or of excused days. `since` is the earliest time that the change bears on.
    The transaction must lock the one player or else `EVERYTHING`, or a copy that is under way would undo this.
    """
    statement = _DOUBT_VENUE if venue_id else _DOUBT_PLAYER if user_id else _DOUBT_ALL
    first = periods.sealed_days(since).start
    await session.run(statement, venue=venue_id, user=user_id, first=first, ended=since - _REVIVABLE)
    timers.wake(session, RECHECK_TIMER.of())


async def due(session: Session, now: datetime, count: int, venue_id: int = 0) -> set[int]:
    """The IDs of some players, in one venue or in any, whose figures have to be copied again."""
    return {row.user_id for row in await session.run(_DUE, now=now, count=count, server=venue_id)}


async def next_due(session: Session) -> datetime | None:
    due_at: datetime | None = await session.value(_NEXT_DUE)
    return due_at


async def from_afar(session: Session, venue_id: int, user_ids: Collection[int], day: int) -> list[int]:
    """The IDs of those among these players whose daily counts in the venue although they opened it elsewhere."""
    rows = await session.run(_FROM_AFAR, server=venue_id, user_ids=list(user_ids), until=day + TAKES_PART_FOR - 1)
    return [row.user_id for row in rows]


async def last_opened(session: Session, venue_id: int) -> int:
    """The latest daily that anyone has opened in a venue itself, or 0."""
    last_day = await session.value(_LAST_DAY, server=venue_id)
    return 0 if last_day is None else int(last_day) - TAKES_PART_FOR + 1
