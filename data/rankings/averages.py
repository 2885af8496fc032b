"""A player's average: the mean of their latest dailies, in which a loss is 0.

It is kept in tenths of a point, rounded half up, so that places and marks follow from the figure that is shown.
"""

from typing import Any

from sqlalchemy import ColumnElement, Integer, Table, case, cast, func, select

AVERAGED = 20
LEAST_DAILIES = 5
ACTIVE_DAYS = 30
"""A player is ranked by their average while they have finished a daily in this many days."""


def average(table: Table, before: Any, *whose: ColumnElement[bool], active_from: Any = 0) -> ColumnElement[int]:
    """The average of one player's games or entries before a day. NULL with too few, or with none from `active_from`."""
    c = table.c
    latest = (
        select(c.day, func.coalesce(c.score, 0).label("score"))
        .where(*whose, c.day < before, c.ended_at.is_not(None))
        .order_by(c.day.desc())
        .limit(AVERAGED)
        .correlate_except(table)
        .subquery("latest")
    )
    count = func.count()
    tenths = cast((20 * func.sum(latest.c.score) + count) // (2 * count), Integer)
    return select(case(((count >= LEAST_DAILIES) & (func.max(latest.c.day) >= active_from), tenths))).scalar_subquery()


def beats(score: int | None, mark: int | None) -> bool:
    """Whether a daily's score beats its player's mark: their average before it or, until they have one, a win."""
    return score is not None and (mark is None or 10 * score > mark)
