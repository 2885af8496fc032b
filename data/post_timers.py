"""When to look at a server's post, tables and champions again.

Whatever changes one of them only calls `wake`. The job reads the database, does what is due, and says when it is next.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from sqlalchemy import BigInteger, ClauseElement, and_, bindparam, case, delete, false, select, true, update
from sqlalchemy.engine import Dialect

from data.backends.session import Row, Session
from data.backends.statement import Statement, for_dialect
from data.tables.posts import post_timers
from data.times import moment, stored

SOURCE = "posts"
# The clocks of two processes may differ a little.
_SKEW = timedelta(minutes=5)


class Job(StrEnum):
    POST = "post"
    TABLE = "table"
    SEASON = "season"
    ROLE = "role"


@dataclass(frozen=True, slots=True)
class Timer:
    server_id: int
    job: Job
    number: int
    """The table's day, or the season's number."""
    channel_id: int | None
    """Where a season's winners are named."""
    due_at: datetime


_t = post_timers.c
_IS_TIMER = and_(
    _t.server_id == bindparam("server"), _t.job == bindparam("of_job"), _t.number == bindparam("of_number")
)
_UNTIL, _NOW = bindparam("until", type_=BigInteger), bindparam("now", type_=BigInteger)


def _wake(dialect: Dialect) -> ClauseElement:
    named: dict[str, object] = {name: bindparam(name) for name in ("server_id", "job", "number", "channel_id")}
    insert = for_dialect(dialect, post_timers).values(**named, due_at=0, set_at=0, running=false(), again=false())
    # A job that is running may have read too early, so it runs again afterwards.
    changes = {"due_at": case((_t.running, _t.due_at), else_=0), "again": true()}
    return insert.on_conflict_do_update(index_elements=list(post_timers.primary_key), set_=changes)


_WAKE = Statement(_wake, wakes=SOURCE)
_NEXT = Statement(select(post_timers).order_by(_t.due_at).where(_t.due_at >= 0).limit(1))
_SET_IN_THE_FUTURE = Statement(select(post_timers).where(_t.set_at > _NOW).limit(1))
_CLAIM = Statement(
    update(post_timers)
    .where(_IS_TIMER, _t.due_at == bindparam("was_due"))
    .values(due_at=_UNTIL, set_at=_NOW, running=true(), again=false())
    .returning(_t.job)
)
_RELEASE = Statement(
    update(post_timers).where(_IS_TIMER).values(due_at=case((_t.again, 0), else_=_UNTIL), set_at=_NOW, running=false()),
    wakes=SOURCE,
)
_END = Statement(delete(post_timers).where(_IS_TIMER, ~_t.again).returning(_t.job))


def _timer(row: Row | None) -> Timer | None:
    return None if row is None else Timer(row.server_id, Job(row.job), row.number, row.channel_id, moment(row.due_at))


def _at(timer: Timer) -> dict[str, object]:
    return {"server": timer.server_id, "of_job": timer.job.value, "of_number": timer.number}


async def wake(session: Session, server_id: int, job: Job, number: int = 0, channel_id: int | None = None) -> None:
    await session.run(_WAKE, server_id=server_id, job=job.value, number=number, channel_id=channel_id)


async def next_due(session: Session) -> Timer | None:
    return _timer(await session.first(_NEXT))


async def set_by_a_wrong_clock(session: Session, now: datetime) -> Timer | None:
    """A timer that was set at a time that has not come yet."""
    return _timer(await session.first(_SET_IN_THE_FUTURE, now=stored(now + _SKEW)))


async def claim(session: Session, timer: Timer, now: datetime, until: datetime) -> bool:
    """False if another process was first. After a crash the timer falls due again at `until`."""
    times = {"was_due": stored(timer.due_at), "now": stored(now), "until": stored(until)}
    return bool(await session.run(_CLAIM, **_at(timer), **times))


async def release(session: Session, timer: Timer, now: datetime, next_at: datetime | None) -> None:
    """With no next time the timer ends, unless it was woken while it ran."""
    if next_at or not await session.run(_END, **_at(timer)):
        await session.run(_RELEASE, **_at(timer), now=stored(now), until=stored(next_at or now))
