"""One player's statistics: over all their games, or over those that count in one server."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, Table, bindparam, func, select

from data.backends.session import Session
from data.backends.statement import Statement
from data.games import games
from data.history import is_ranked
from data.rankings.tables import entries

_CHARTED = 30


@dataclass(frozen=True, slots=True)
class Figures:
    """A player's statistics over their finished ranked games."""

    games: int = 0
    wins: int = 0
    best: int | None = None
    latest: tuple[int | None, ...] = ()
    """The latest scores, oldest first. None is a loss."""


class _Scope:
    """The queries, for the table of games or for that of entries."""

    def __init__(self, table: Table, *conditions: ColumnElement[bool]) -> None:
        c = table.c
        own, ended = (c.user_id == bindparam("user_id"), *conditions), c.ended_at.is_not(None)
        ranked = *own, ended, is_ranked(table)
        self.totals = Statement(select(func.count(), func.count(c.score), func.max(c.score)).where(*ranked))
        self.latest = Statement(select(c.score).where(*ranked).order_by(c.ended_at.desc()).limit(_CHARTED))


_EVERYWHERE = _Scope(games)
_IN_SERVER = _Scope(entries, entries.c.server_id == bindparam("server_id"))


async def of_player(session: Session, user_id: int, server_id: int | None = None) -> Figures:
    scope = _IN_SERVER if server_id else _EVERYWHERE
    [(count, wins, best)] = await session.run(scope.totals, user_id=user_id, server_id=server_id)
    latest = await session.run(scope.latest, user_id=user_id, server_id=server_id)
    return Figures(count, wins, best, tuple(row.score for row in reversed(latest)))
