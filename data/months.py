"""A player's finished dailies, a month at a time: all of them, or only those that count in one venue."""

from typing import NamedTuple

from sqlalchemy import BigInteger, ColumnElement, Table, bindparam, exists, select

from data.backends.session import Session
from data.backends.statement import Statement
from data.dailies import dailies
from data.games import games
from data.rankings.tables import entries, strikes

_VENUE = bindparam("venue_id", type_=BigInteger)


class DailyScore(NamedTuple):
    game_id: int
    day: int
    score: int | None
    """The score is None for a loss."""
    coach_score: int | None
    struck: bool
    """Whether an admin of the venue has struck the result."""


class Scope:
    """A scope reads a player's dailies from one table: that of all games, or that of a venue's entries."""

    def __init__(self, table: Table, game_id: ColumnElement[int], *conditions: ColumnElement[bool]) -> None:
        c = table.c
        own = c.user_id == bindparam("user_id"), c.day.is_not(None), c.ended_at.is_not(None), *conditions
        struck = exists().where(strikes.c.game_id == game_id, strikes.c.server_id == _VENUE)
        self._scores = Statement(
            select(game_id.label("game_id"), c.day, c.score, dailies.c.par.label("coach_score"), struck.label("struck"))
            .outerjoin(dailies, dailies.c.day == c.day)
            .where(*own, c.day.between(bindparam("first"), bindparam("last")))
            .order_by(c.day),
            into=DailyScore,
        )
        self._ends = [Statement(select(c.day).where(*own).order_by(way).limit(1)) for way in (c.day, c.day.desc())]

    async def scores(self, session: Session, user_id: int, venue_id: int | None, days: range) -> list[DailyScore]:
        return list(await session.run(self._scores, user_id=user_id, venue_id=venue_id, first=days[0], last=days[-1]))

    async def played(self, session: Session, user_id: int, venue_id: int | None) -> range:
        """The days from the player's first finished daily to their latest. It is empty if they have none."""
        first, last = [await session.value(end, user_id=user_id, venue_id=venue_id) for end in self._ends]
        return range(0) if first is None or last is None else range(first, last + 1)


EVERYWHERE = Scope(games, games.c.id)
IN_VENUE = Scope(entries, entries.c.game_id, entries.c.server_id == _VENUE)
