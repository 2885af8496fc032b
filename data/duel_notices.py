"""Players who are yet to be told how their duel stands."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Column, Index, Integer, Table, bindparam, delete, select

from data.backends.session import Session
from data.backends.statement import Statement, insertion, values_of
from data.columns import EPOCH, ID, Moment, metadata

SOURCE = "duel notices"


@dataclass(frozen=True, slots=True)
class Notice:
    duel_id: int
    user_id: int
    due_at: datetime
    failures: int = 0


duel_notices = Table(
    "duel_notices",
    metadata,
    Column("duel_id", ID, primary_key=True),
    Column("user_id", ID, primary_key=True),
    Column("due_at", Moment, nullable=False),
    Column("failures", Integer, nullable=False),
    Index("duel_notices_by_player", "user_id"),
    Index("duel_notices_due", "due_at"),
)

_n = duel_notices.c
_ADD = insertion(duel_notices, update=[], wakes=SOURCE)
_NEXT = Statement(select(duel_notices).where(_n.due_at >= EPOCH).order_by(_n.due_at).limit(1), into=Notice)
_TAKE = Statement(
    delete(duel_notices).where(*(column == bindparam(column.name) for column in _n)).returning(_n.duel_id)
)


async def add(session: Session, notice: Notice) -> None:
    await session.run(_ADD, **values_of(notice))


async def next_due(session: Session) -> Notice | None:
    return await session.first(_NEXT)


async def take(session: Session, notice: Notice) -> bool:
    """True for the one caller who is to send it."""
    return bool(await session.run(_TAKE, **values_of(notice)))
