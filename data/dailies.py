"""Each day's deal, and the coach's score on it, which is called par. Neither changes once anyone has played it."""

from collections.abc import Collection
from dataclasses import dataclass, field

from sqlalchemy import Column, Index, Integer, Table, Text, bindparam, delete, func, select, update

from data.backends.session import Session
from data.backends.statement import Statement, insertion, values_of
from data.columns import ID, Cells, metadata
from engine import Cell


@dataclass(frozen=True, slots=True)
class Daily:
    day: int
    code: str = field(repr=False)
    par: int
    line: tuple[Cell, ...] = field(default=(), repr=False)
    """The best line found, once someone has asked for it."""


dailies = Table(
    "dailies",
    metadata,
    Column("day", Integer, primary_key=True, autoincrement=False),
    Column("code", Text, nullable=False),
    Column("par", Integer, nullable=False),
    Column("line", Cells),
    Index("dailies_by_code", "code", unique=True),
)

# The dailies that a player opened before deleting their data. Kept until the daily is unsealed, to bar a second try.
spent_attempts = Table(
    "spent_attempts",
    metadata,
    Column("user_id", ID, primary_key=True),
    Column("day", Integer, primary_key=True),
    info={"outlives_deletion": True},
)

_GET = Statement(select(dailies).where(dailies.c.day == bindparam("day")), into=Daily)
_BY_CODE = Statement(select(dailies).where(dailies.c.code == bindparam("code")), into=Daily)
_CODES_FROM = Statement(
    select(dailies.c.code).where(
        dailies.c.code.in_(bindparam("codes", expanding=True)), dailies.c.day >= bindparam("day")
    )
)
_ADD = insertion(dailies, "day", "code", "par", update=[])
_REMOVE = Statement(delete(dailies).where(dailies.c.day == bindparam("day")))
_SET_LINE = Statement(update(dailies).where(dailies.c.day == bindparam("of_day")).values(line=bindparam("line")))
_SPEND = insertion(spent_attempts, update=[])
_SPENT = Statement(
    select(spent_attempts).where(
        spent_attempts.c.user_id == bindparam("user_id"), spent_attempts.c.day == bindparam("day")
    )
)
_FIRST_SPENT = Statement(select(func.min(spent_attempts.c.day)))
_FORGET_SPENT = Statement(delete(spent_attempts).where(spent_attempts.c.day < bindparam("day")))


async def get(session: Session, day: int) -> Daily | None:
    return await session.first(_GET, day=day)


async def by_code(session: Session, code: str) -> Daily | None:
    return await session.first(_BY_CODE, code=code)


async def codes_from(session: Session, day: int, codes: Collection[str]) -> set[str]:
    """The given deal codes that belong to this daily or a later one."""
    return {row.code for row in await session.run(_CODES_FROM, day=day, codes=list(codes))}


async def add(session: Session, daily: Daily) -> None:
    """Store a daily, unless its day has one."""
    await session.run(_ADD, **values_of(daily))


async def remove(session: Session, day: int) -> None:
    await session.run(_REMOVE, day=day)


async def set_line(session: Session, day: int, line: tuple[Cell, ...]) -> None:
    await session.run(_SET_LINE, of_day=day, line=line)


async def spend_attempt(session: Session, user_id: int, day: int) -> None:
    await session.run(_SPEND, user_id=user_id, day=day)


async def attempt_is_spent(session: Session, user_id: int, day: int) -> bool:
    return await session.first(_SPENT, user_id=user_id, day=day) is not None


async def forget_attempts_before(session: Session, day: int) -> None:
    await session.run(_FORGET_SPENT, day=day)


async def first_spent_day(session: Session) -> int | None:
    day: int | None = await session.value(_FIRST_SPENT)
    return day
