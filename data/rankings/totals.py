"""Keeps each player's sums up to date as entries get their results. `upkeep.recount` rebuilds them."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    ClauseElement,
    ColumnElement,
    CompoundSelect,
    Integer,
    Select,
    bindparam,
    case,
    delete,
    func,
    literal,
    literal_column,
    select,
    union_all,
)
from sqlalchemy.engine import Dialect

from data.backends.session import Session
from data.backends.statement import Statement, for_dialect
from data.periods import WEEK_SHIFT, Period
from data.rankings.tables import entries, totals

_e = entries.c
_HERE = _e.server_id == bindparam("server", type_=BigInteger)


def sums(*conditions: ColumnElement[bool]) -> CompoundSelect[*tuple[Any, ...]]:
    """The rows of `totals` that some of one server's entries add up to."""
    # The values are spelt out, because PostgreSQL cannot match a bound value in GROUP BY with the selected one.
    week = literal_column(f"(counts_on + {WEEK_SHIFT}) / 7", Integer)
    daily_score = case((_e.day.is_not(None), _e.score))
    dailies = func.count(_e.day), func.count(daily_score), func.coalesce(func.sum(daily_score), 0)

    def of(period: Period, *number: ColumnElement[int]) -> Select[*tuple[Any, ...]]:
        key = _e.server_id, literal(period.value), (number[0] if number else literal(0)).label("number"), _e.user_id
        summed = select(*key, *dailies, func.count(), func.max(_e.score))
        return summed.where(_e.ended_at.is_not(None), *conditions).group_by(_e.server_id, _e.user_id, *number)

    # With `+ 0`, SQLite does not take the day's index to group one player's entries.
    day = literal_column("counts_on + 0", Integer)
    numbers = {Period.TODAY: day, Period.WEEK: week, Period.MONTH: _e.month, Period.SEASON: _e.season}
    return union_all(*(of(period, number) for period, number in numbers.items()), of(Period.ALL))


def _add(dialect: Dialect) -> ClauseElement:
    insert = for_dialect(dialect, totals).from_select(totals.c.keys(), sums(_HERE, _e.game_id == bindparam("game")))
    old, new = totals.c, insert.excluded
    changes: dict[str, Any] = {name: old[name] + new[name] for name in ("dailies", "wins", "points", "games")}
    changes["best"] = case((new.best > old.best, new.best), else_=func.coalesce(old.best, new.best))
    return insert.on_conflict_do_update(index_elements=list(totals.primary_key), set_=changes)


_ADD = Statement(_add)
_CLEAR = Statement(
    delete(totals).where(totals.c.server_id == bindparam("server"), totals.c.user_id == bindparam("user"))
)
_FILL = Statement(totals.insert().from_select(totals.c.keys(), sums(_HERE, _e.user_id == bindparam("user"))))


async def add(session: Session, game_id: int, server_id: int) -> None:
    """Add a finished game to its player's totals in a server. Call this exactly once for each entry."""
    await session.run(_ADD, game=game_id, server=server_id)


async def rebuild(session: Session, server_id: int, user_id: int) -> None:
    """Add up one player's entries in a server afresh."""
    for statement in (_CLEAR, _FILL):
        await session.run(statement, server=server_id, user=user_id)
