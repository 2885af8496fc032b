"""Work that falls due. A timer has a kind, a key, a due time and a lease; `bot.core.scheduler` runs them.

A transaction only wakes a timer. Its job then reads the database, and says when it is next due.
"""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import (
    Boolean,
    ClauseElement,
    Column,
    ColumnElement,
    Index,
    Integer,
    Table,
    Text,
    bindparam,
    case,
    delete,
    exists,
    false,
    func,
    literal,
    null,
    select,
    true,
    tuple_,
    update,
)
from sqlalchemy.engine import Dialect

from data.backends.session import Session
from data.backends.statement import Statement, for_dialect
from data.columns import EPOCH, ID, Moment, metadata, partial_index

# The clocks of two processes may differ a little.
_SKEW = timedelta(minutes=5)
# This is the due time of a woken timer. A timer that is to run before the others gets EPOCH instead.
_WOKEN = EPOCH + timedelta(milliseconds=1)


class Key(NamedTuple):
    kind: str
    subject_id: int
    part: int


@dataclass(frozen=True)
class Timer:
    """A kind of timer. The name is stored, so renaming one takes a migration."""

    kind: str

    def of(self, subject_id: int = 0, part: int = 0) -> Key:
        """Make a timer's key. `part` tells apart the timers of one subject, such as a server's days."""
        return Key(self.kind, subject_id, part)


@dataclass(frozen=True, slots=True)
class Claim:
    """One process's right to run a timer's job."""

    kind: str
    subject_id: int
    part: int
    lease: int
    failures: int
    """How often in a row the job has failed."""

    @property
    def key(self) -> Key:
        return Key(self.kind, self.subject_id, self.part)


class Outlook(NamedTuple):
    """What is waiting among the timers of one kind."""

    due_at: datetime | None
    """The earliest time that a job has asked for."""
    woken: bool
    """Whether any timer has been woken, and waits for its job to run."""
    misplaced: bool
    """Whether any timer was set by a clock that was ahead."""


timers = Table(
    "timers",
    metadata,
    Column("kind", Text, primary_key=True),
    Column("subject_id", ID, primary_key=True),
    Column("part", ID, primary_key=True),
    # The player whose ID is in the key, so that the row is exported and erased with their data.
    Column("user_id", ID),
    # While the timer's job runs, this column holds the end of the lease.
    Column("due_at", Moment, nullable=False),
    # When `due_at` was set. If that lies in the future, the clock was ahead at the time.
    Column("set_at", Moment, nullable=False),
    # This is a random number while the job runs, which identifies the claim.
    Column("lease", ID),
    # Whether the timer was woken since its job began.
    Column("woken", Boolean, nullable=False),
    Column("failures", Integer, nullable=False),
    Index("timers_by_due", "kind", "due_at"),
    Index("timers_by_set", "kind", "set_at"),
    partial_index("timers_by_player", "user_id", where="user_id IS NOT NULL"),
)

_t = timers.c
_OF_KIND = _t.kind == bindparam("of_kind")
_CLAIMED = (
    _OF_KIND,
    _t.subject_id == bindparam("of_subject"),
    _t.part == bindparam("of_part"),
    _t.lease == bindparam("held"),
)
_NOW, _UNTIL = bindparam("now", type_=Moment), bindparam("until", type_=Moment)


def unlocked(table: Table, *conditions: ColumnElement[bool]) -> ColumnElement[bool]:
    """A condition for a write to many rows. It skips those that a transaction holds, so that it cannot deadlock."""
    return tuple_(*table.primary_key).in_(
        select(*table.primary_key).where(*conditions).with_for_update(skip_locked=True)
    )


def _wake(dialect: Dialect) -> ClauseElement:
    named: dict[str, object] = {name: bindparam(name) for name in (*Key._fields, "user_id")}
    due_at = case((bindparam("first", type_=Boolean), literal(EPOCH, Moment)), else_=literal(_WOKEN, Moment))
    insert = for_dialect(dialect, timers).values(**named, due_at=due_at, set_at=EPOCH, woken=false(), failures=0)
    # A job that is running may have read too early, so it runs again afterwards.
    changes = {"due_at": case((_t.lease.is_(None), insert.excluded.due_at), else_=_t.due_at), "woken": true()}
    return insert.on_conflict_do_update(index_elements=list(timers.primary_key), set_=changes)


_WAKE = Statement(_wake)
_LOOK = Statement(
    select(
        select(func.min(_t.due_at)).where(_OF_KIND, _t.due_at > _WOKEN).scalar_subquery().label("due_at"),
        exists().where(_OF_KIND, _t.due_at <= _WOKEN).label("woken"),
        exists().where(_OF_KIND, _t.set_at > _NOW).label("misplaced"),
    ),
    into=Outlook,
)
_BRING_BACK = Statement(
    update(timers).where(unlocked(timers, _OF_KIND, _t.set_at > _NOW)).values(due_at=EPOCH, set_at=EPOCH)
)
_END_LEASES = Statement(update(timers).where(_t.lease.is_not(None)).values(due_at=_t.set_at, lease=null()))
# The subquery is materialised, or PostgreSQL may run it more than once, and claim more than the limit.
_FIRST_DUE = (
    select(_t.subject_id, _t.part)
    .where(_OF_KIND, _t.due_at.between(bindparam("first", type_=Moment), bindparam("last", type_=Moment)))
    .order_by(_t.due_at)
    .limit(bindparam("count"))
    .with_for_update(skip_locked=True)
    .cte("first_due")
    .prefix_with("MATERIALIZED")
)
_CLAIM = Statement(
    update(timers)
    .where(_OF_KIND, tuple_(_t.subject_id, _t.part).in_(select(_FIRST_DUE)))
    .values(due_at=_UNTIL, set_at=_NOW, lease=bindparam("held"), woken=false())
    .returning(timers),
    into=Claim,
)
_RENEW = Statement(update(timers).where(*_CLAIMED).values(due_at=_UNTIL, set_at=_NOW))
_RELEASE = Statement(
    update(timers)
    .where(*_CLAIMED)
    .values(set_at=_NOW, lease=null(), failures=bindparam("failures"))
    .values(due_at=case((_t.woken & (bindparam("failed", type_=Boolean) == false()), _NOW), else_=_UNTIL))
)
_END = Statement(delete(timers).where(*_CLAIMED, ~_t.woken).returning(_t.kind))


def _held(claim: Claim) -> dict[str, object]:
    return {"of_kind": claim.kind, "of_subject": claim.subject_id, "of_part": claim.part, "held": claim.lease}


def wake(session: Session, key: Key, user_id: int | None = None, *, first: bool = False) -> None:
    """Have a timer's job run once this transaction has committed, and with `first` before the others that wait.

    Give `user_id` if the key holds a player's ID.
    """
    session.at_commit(_WAKE, **key._asdict(), user_id=user_id, first=first)


async def look(session: Session, timer: Timer, now: datetime) -> Outlook:
    [outlook] = await session.run(_LOOK, of_kind=timer.kind, now=now + _SKEW)
    return outlook


async def bring_back(session: Session, timer: Timer, now: datetime) -> None:
    """Find the timers that were set while the clock was ahead, and make them due so that their jobs set them again."""
    await session.run(_BRING_BACK, of_kind=timer.kind, now=now + _SKEW)


async def end_leases(session: Session) -> None:
    """Make the timers of a process that died due again. Only the sole process of a database may call this."""
    await session.run(_END_LEASES)


async def claim(
    session: Session, timer: Timer, now: datetime, until: datetime, count: int, *, woken: bool
) -> Sequence[Claim]:
    """Take timers that were woken, or else those whose time has come. If the process dies, they are due at `until`."""
    due = {"first": EPOCH, "last": _WOKEN} if woken else {"first": _WOKEN + timedelta(milliseconds=1), "last": now}
    lease = {"now": now, "until": until, "held": secrets.randbits(63)}
    return await session.run(_CLAIM, of_kind=timer.kind, count=count, **due, **lease)


async def renew(session: Session, claim: Claim, now: datetime, until: datetime) -> None:
    await session.run(_RENEW, **_held(claim), now=now, until=until)


async def release(session: Session, claim: Claim, now: datetime, next_at: datetime | None, failures: int) -> None:
    """Give a timer its next time, or end it. If it was woken during a job that succeeded, it is due at once."""
    if next_at or not await session.run(_END, **_held(claim)):
        await session.run(
            _RELEASE, **_held(claim), now=now, until=next_at or now, failures=failures, failed=failures > 0
        )
