"""Keeps each player's form: the sum of their last ten free games in a server that began in the past 30 days.

Form changes as games grow too old, so it is stored for each stretch of days to come, and needs no daily upkeep.
"""

from typing import Any

from sqlalchemy import BigInteger, Select, Subquery, bindparam, case, delete, func, select

from data.backends.session import Session
from data.backends.statement import Statement
from data.games import Kind
from data.rankings.tables import entries, forms

FORM_GAMES = 10
FORM_DAYS = 30

_e = entries.c
_SERVER, _USER = bindparam("server", type_=BigInteger), bindparam("user", type_=BigInteger)
FREE_GAMES = select(_e.server_id, _e.user_id, _e.counts_on, _e.score).where(
    _e.day.is_(None), _e.kind == Kind.FREE.value, _e.ended_at.is_not(None)
)


def stretches(latest: Subquery) -> Select[*tuple[Any, ...]]:
    """The rows of `forms` that follow from players' last ten rows of `FREE_GAMES`, one for each day with a game."""
    c = latest.c
    newest_first: dict[str, Any] = {"partition_by": (c.server_id, c.user_id), "order_by": c.counts_on.desc()}
    earlier_gone = func.lead(c.counts_on).over(**newest_first) + FORM_DAYS
    sums = func.coalesce(func.sum(c.score), 0), func.count(c.score), func.count()
    return select(
        c.server_id,
        case((earlier_gone > c.counts_on, earlier_gone), else_=c.counts_on),
        c.user_id,
        c.counts_on + FORM_DAYS - 1,
        *(func.sum(each).over(**newest_first) for each in sums),
    ).group_by(c.server_id, c.user_id, c.counts_on)


# A player has one free game at a time in a server, so the games end in the order in which they began.
_LATEST = FREE_GAMES.where(_e.server_id == _SERVER, _e.user_id == _USER).order_by(_e.ended_at.desc()).limit(FORM_GAMES)
# With `+ 0`, SQLite goes through the player's rows and not through the server's.
_CLEAR = Statement(delete(forms).where(forms.c.server_id + 0 == _SERVER, forms.c.user_id == _USER))
_FILL = Statement(forms.insert().from_select(forms.c.keys(), stretches(_LATEST.subquery("latest"))))


async def rebuild(session: Session, server_id: int, user_id: int) -> None:
    for statement in (_CLEAR, _FILL):
        await session.run(statement, server=server_id, user=user_id)
