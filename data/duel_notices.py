"""Players who are yet to be told how their duel stands."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import bindparam, delete, select

from data.backends.session import Session
from data.backends.statement import Statement, insertion
from data.tables.duels import duel_notices
from data.times import moment, stored

SOURCE = "duel notices"


@dataclass(frozen=True, slots=True)
class Notice:
    duel_id: int
    user_id: int
    due_at: datetime
    failures: int = 0


_n = duel_notices.c
_ADD = insertion(duel_notices, update=[], wakes=SOURCE)
_NEXT = Statement(select(duel_notices).where(_n.due_at >= 0).order_by(_n.due_at).limit(1))
_TAKE = Statement(
    delete(duel_notices).where(*(column == bindparam(column.name) for column in _n)).returning(_n.duel_id)
)


def _values(notice: Notice) -> dict[str, object]:
    who = {"duel_id": notice.duel_id, "user_id": notice.user_id}
    return {**who, "due_at": stored(notice.due_at), "failures": notice.failures}


async def add(session: Session, notice: Notice) -> None:
    await session.run(_ADD, **_values(notice))


async def next_due(session: Session) -> Notice | None:
    row = await session.first(_NEXT)
    return None if row is None else Notice(row.duel_id, row.user_id, moment(row.due_at), row.failures)


async def take(session: Session, notice: Notice) -> bool:
    """True for the one caller who is to send it."""
    return bool(await session.run(_TAKE, **_values(notice)))
