"""Keeps the stored sums and streaks up to date as entries get their results. `upkeep.recount` rebuilds them."""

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
    func,
    literal,
    literal_column,
    select,
    union_all,
    update,
)
from sqlalchemy.engine import Dialect

from data.backends.session import Session
from data.backends.statement import Statement, for_dialect
from data.periods import WEEK_SHIFT, Period
from data.rankings import zone_changes
from data.rankings.tables import entries, totals

_e = entries.c
_HERE = _e.server_id == bindparam("server", type_=BigInteger)
_OWN = _HERE, _e.user_id == bindparam("user")


def sums(*conditions: ColumnElement[bool]) -> CompoundSelect[*tuple[Any, ...]]:
    """The rows of `totals` that some of one server's entries add up to."""
    # Spelt out, because PostgreSQL does not know a bound value under GROUP BY for the one that is selected.
    week = literal_column(f"(counts_on + {WEEK_SHIFT}) / 7", Integer)
    daily_score = case((_e.day.is_not(None), _e.score))
    dailies = func.count(_e.day), func.count(daily_score), func.coalesce(func.sum(daily_score), 0)

    def of(period: Period, *number: ColumnElement[int]) -> Select[*tuple[Any, ...]]:
        key = _e.server_id, literal(period.value), (number[0] if number else literal(0)).label("number"), _e.user_id
        summed = select(*key, *dailies, func.count(), func.max(_e.score))
        return summed.where(_e.ended_at.is_not(None), *conditions).group_by(_e.server_id, _e.user_id, *number)

    return union_all(of(Period.WEEK, week), of(Period.MONTH, _e.month), of(Period.SEASON, _e.season), of(Period.ALL))


def _add(dialect: Dialect) -> ClauseElement:
    insert = for_dialect(dialect, totals).from_select(totals.c.keys(), sums(_HERE, _e.game_id == bindparam("game")))
    old, new = totals.c, insert.excluded
    changes: dict[str, Any] = {name: old[name] + new[name] for name in ("dailies", "wins", "points", "games")}
    changes["best"] = case((new.best > old.best, new.best), else_=func.coalesce(old.best, new.best))
    return insert.on_conflict_do_update(index_elements=list(totals.primary_key), set_=changes)


_ADD = Statement(_add)
_PLAYED_FROM = Statement(
    select(_e.day, _e.streak).where(*_OWN, _e.day >= bindparam("first"), _e.played_out).order_by(_e.day)
)
_SET_STREAK = Statement(update(entries).where(*_OWN, _e.day == bindparam("of_day")).values(streak=bindparam("streak")))


def full_day_before(day: int, short: frozenset[int]) -> int:
    """The latest day before `day` that was not cut short. A streak must include it to reach `day`."""
    day -= 1
    while day in short:
        day -= 1
    return day


async def add(session: Session, game_id: int, server_id: int) -> None:
    """Add a finished game to its player's totals in a server. Call this exactly once for each entry."""
    await session.run(_ADD, game=game_id, server=server_id)


async def extend_streak(session: Session, server_id: int, user_id: int, day: int) -> None:
    """Add a played-out daily to a streak, and renumber the next day's if the player finished that one first."""
    short = await zone_changes.short_in_server(session, server_id)
    streak, last = 0, day
    for row in await session.run(_PLAYED_FROM, server=server_id, user=user_id, first=full_day_before(day, short)):
        if row.day < day:
            streak = row.streak
        else:
            streak = streak + 1 if last >= full_day_before(row.day, short) else 1
            await session.run(_SET_STREAK, server=server_id, user=user_id, of_day=row.day, streak=streak)
        last = row.day
