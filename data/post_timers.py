"""When to look at a server's post, tables and champions again.

Whatever changes one of them only calls `wake`. The job reads the database, does what is due, and says when it is next.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from sqlalchemy import (
    Boolean,
    ClauseElement,
    Column,
    Index,
    Integer,
    Table,
    and_,
    bindparam,
    case,
    delete,
    false,
    select,
    true,
    update,
)
from sqlalchemy.engine import Dialect

from data.backends.session import Session
from data.backends.statement import Statement, for_dialect
from data.columns import EPOCH, ID, Choice, Moment, metadata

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


post_timers = Table(
    "post_timers",
    metadata,
    Column("server_id", ID, primary_key=True),
    Column("job", Choice(Job), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("channel_id", ID),
    Column("due_at", Moment, nullable=False),
    Column("set_at", Moment, nullable=False),
    Column("running", Boolean, nullable=False),
    Column("again", Boolean, nullable=False),
    Index("post_timers_by_due", "due_at"),
    Index("post_timers_by_set", "set_at"),
)

_t = post_timers.c
_IS_TIMER = and_(
    _t.server_id == bindparam("server"), _t.job == bindparam("of_job"), _t.number == bindparam("of_number")
)
_UNTIL, _NOW = bindparam("until", type_=Moment), bindparam("now", type_=Moment)


def _wake(dialect: Dialect) -> ClauseElement:
    named: dict[str, object] = {name: bindparam(name) for name in ("server_id", "job", "number", "channel_id")}
    insert = for_dialect(dialect, post_timers).values(
        **named, due_at=EPOCH, set_at=EPOCH, running=false(), again=false()
    )
    # A job that is running may have read too early, so it runs again afterwards.
    changes = {"due_at": case((_t.running, _t.due_at), else_=0), "again": true()}
    return insert.on_conflict_do_update(index_elements=list(post_timers.primary_key), set_=changes)


_WAKE = Statement(_wake, wakes=SOURCE)
_NEXT = Statement(select(post_timers).order_by(_t.due_at).where(_t.due_at >= EPOCH).limit(1), into=Timer)
_SET_IN_THE_FUTURE = Statement(select(post_timers).where(_t.set_at > _NOW).limit(1), into=Timer)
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


def _at(timer: Timer) -> dict[str, object]:
    return {"server": timer.server_id, "of_job": timer.job, "of_number": timer.number}


async def wake(session: Session, server_id: int, job: Job, number: int = 0, channel_id: int | None = None) -> None:
    await session.run(_WAKE, server_id=server_id, job=job, number=number, channel_id=channel_id)


async def next_due(session: Session) -> Timer | None:
    return await session.first(_NEXT)


async def set_by_a_wrong_clock(session: Session, now: datetime) -> Timer | None:
    """A timer that was set at a time that has not come yet."""
    return await session.first(_SET_IN_THE_FUTURE, now=now + _SKEW)


async def claim(session: Session, timer: Timer, now: datetime, until: datetime) -> bool:
    """False if another process was first. After a crash the timer falls due again at `until`."""
    times = {"was_due": timer.due_at, "now": now, "until": until}
    return bool(await session.run(_CLAIM, **_at(timer), **times))


async def release(session: Session, timer: Timer, now: datetime, next_at: datetime | None) -> None:
    """With no next time the timer ends, unless it was woken while it ran."""
    if next_at or not await session.run(_END, **_at(timer)):
        await session.run(_RELEASE, **_at(timer), now=now, until=next_at or now)
