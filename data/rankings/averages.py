"""A player's average: the mean of their latest dailies, wherever those were played. A loss counts as 0.

An average is kept in tenths of a point, rounded half up, so that ranks and marks follow from the figure that is shown.
"""

from typing import Any

from sqlalchemy import BigInteger, ColumnElement, Integer, bindparam, case, cast, exists, func, select

from data.backends.session import Session
from data.backends.statement import Statement
from data.games import games
from data.rankings.tables import strikes

AVERAGED = 20
LEAST_DAILIES = 5
EVER = 1_000_000
"""This day comes after every daily."""

_g = games.c


def not_struck(venue_id: Any) -> ColumnElement[bool]:
    """A condition for a query of games, which holds unless the venue has struck the game's result."""
    return ~exists().where(strikes.c.game_id == _g.id, strikes.c.server_id == venue_id).correlate_except(strikes)


def average(user_id: Any, before: Any = EVER, venue_id: Any = None) -> ColumnElement[int]:
    """A player's average before a day, or NULL with too few dailies. With a venue, its struck results are left out."""
    latest = (
        select(func.coalesce(_g.score, 0).label("score"))
        .where(_g.user_id == user_id, _g.day < before, _g.result.is_not(None))
        .where(*([] if venue_id is None else [not_struck(venue_id)]))
        .order_by(_g.day.desc())
        .limit(AVERAGED)
        .correlate_except(games)
        .subquery("latest")
    )
    count = func.count()
    tenths = cast((20 * func.sum(latest.c.score) + count) // (2 * count), Integer)
    return select(case((count >= LEAST_DAILIES, tenths))).scalar_subquery()


_OF_PLAYER = Statement(select(average(bindparam("user"), bindparam("before"), bindparam("venue", type_=BigInteger))))


async def of_player(
    session: Session, user_id: int, before: int | None = None, venue_id: int | None = None
) -> int | None:
    """A player's average in tenths: now, or before a day. With a venue, its struck results are left out."""
    before = EVER if before is None else before
    tenths: int | None = await session.value(_OF_PLAYER, user=user_id, before=before, venue=venue_id or 0)
    return tenths


def beats(score: int | None, mark: int | None) -> bool:
    """Whether a daily's score beats its player's mark: their average before that day or, until they have one, a win."""
    return score is not None and (mark is None or 10 * score > mark)
