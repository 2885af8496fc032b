"""Keeps count of how many players finished a daily with each score, so that a rank that day reads 26 rows at most."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import ClauseElement, ColumnElement, Select, bindparam, delete, func, literal_column, select, update
from sqlalchemy.engine import Dialect

from data.backends.session import Session
from data.backends.statement import Statement, for_dialect
from data.rankings.tables import day_scores, entries

LOST = -1
# The value is spelt out, because PostgreSQL cannot match a bound value in GROUP BY with the selected one.
SCORE = func.coalesce(entries.c.score, literal_column(str(LOST)))

_d, _e = day_scores.c, entries.c
_ROW = _d.server_id == bindparam("server"), _d.day == bindparam("of_day"), _d.score == bindparam("scored")


def counts(*conditions: ColumnElement[bool]) -> Select[*tuple[Any, ...]]:
    """The rows of `day_scores` that some entries add up to."""
    key = _e.server_id, _e.day, SCORE
    return select(*key, func.count()).where(_e.day.is_not(None), _e.ended_at.is_not(None), *conditions).group_by(*key)


def _add(dialect: Dialect) -> ClauseElement:
    row = {"server_id": bindparam("server"), "day": bindparam("of_day"), "score": bindparam("scored"), "players": 1}
    insert = for_dialect(dialect, day_scores).values(row)
    return insert.on_conflict_do_update(index_elements=list(day_scores.primary_key), set_={"players": _d.players + 1})


_ADD = Statement(_add)
_SUBTRACT = Statement(update(day_scores).where(*_ROW).values(players=_d.players - 1))
_DROP_EMPTY = Statement(delete(day_scores).where(*_ROW, _d.players <= 0))


def _key(server_id: int, day: int, score: int | None) -> dict[str, int]:
    return {"server": server_id, "of_day": day, "scored": LOST if score is None else score}


async def add(session: Session, server_id: int, day: int, score: int | None) -> None:
    await session.run(_ADD, **_key(server_id, day, score))


async def remove(session: Session, results: Iterable[tuple[int, int, int | None]]) -> None:
    """Take results out of the counts. Each is a venue's ID, a day and a score."""
    keys = [_key(*result) for result in results]
    for statement in (_SUBTRACT, _DROP_EMPTY):
        await session.run_many(statement, keys)
