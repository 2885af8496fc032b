"""A venue's rankings. Each query goes through about one short row a player, however long the history."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Integer,
    Select,
    bindparam,
    case,
    cast,
    exists,
    func,
    literal,
    null,
    select,
)

from data.backends.session import Row, Session
from data.backends.statement import Statement
from data.columns import Moment
from data.games import games
from data.rankings.averages import average, not_struck
from data.rankings.forms import FORM_DAYS
from data.rankings.membership import is_listed, name_of
from data.rankings.tables import entries, forms, participants, totals

LEAST_IN_WEEK = 3
"""The dailies that a player needs in a week to be ranked by how far they were above their average."""

# A merit is points * _SCALE + wins: one number that puts a win with 0 above a loss.
_SCALE = 1 << 24

Merits = Select[Any, Any, Any]
"""A row for each player: their ID, their merit and their number of games."""


class RankingRow(NamedTuple):
    rank: int
    """The player's rank. Tied players share a rank, and are listed by their IDs."""
    user_id: int
    name: str | None
    points: int
    """The points are tenths in the rankings that go by players' averages."""
    wins: int
    games: int
    mark: int | None = None
    """The player's average in tenths: before the daily in a day's ranking, and a week ago in the Average ranking."""

    @property
    def score(self) -> int | None:
        """The game's score in a ranking of single games, or None for a loss."""
        return self.points if self.wins else None


@dataclass(frozen=True, slots=True)
class Page:
    standings: list[RankingRow]
    own: RankingRow | None
    players: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Viewpoint:
    """Who is looking at a ranking, and which page of it they want."""

    user_id: int = 0
    skip: int = 0
    count: int = 10


EVERYONE = Viewpoint(count=10_000_000)
_ROWS_AT_ONCE = 250

_e, _t, _p, _f, _g = entries.c, totals.c, participants.c, forms.c, games.c
_SERVER, _USER = bindparam("server_id", type_=BigInteger), bindparam("user_id", type_=BigInteger)
_NUMBER = bindparam("number", type_=Integer)
_NOW = bindparam("now", type_=Moment)
_IN_SPAN = _t.server_id == _SERVER, _t.period == bindparam("period"), _t.number == _NUMBER
_TAKING_PART = _p.server_id == _SERVER, _p.last_day >= _NUMBER


def _merits(user_id: ColumnElement[int], points: Any, wins: Any, played: Any) -> Merits:
    merit = cast(points, BigInteger) * _SCALE + wins
    return select(user_id, merit.label("merit"), played.label("games"))


def _row(rank: int, found: Row) -> RankingRow:
    user_id, merit, played, name, mark = found
    points, wins = divmod(merit, _SCALE)
    return RankingRow(rank, user_id, name, points, wins, played, mark)


class Board:
    """The queries of one ranking. `number` is a span's number, or today for a ranking that has no periods."""

    def __init__(self, merits: Merits, *, own: Merits | None = None, shows_change: bool = False) -> None:
        user_id, merit, _ = merits.selected_columns
        listed = merits.where(is_listed(user_id))

        def named(chosen: Merits) -> Statement:
            c = (rows := chosen.subquery("chosen")).c
            mark = average(c.user_id, _NUMBER - 6, _SERVER) if shows_change else null()
            return Statement(select(rows, name_of(c.user_id), mark.label("mark")).order_by(c.merit.desc(), c.user_id))

        self._page = named(listed.order_by(merit.desc(), user_id).limit(bindparam("count")).offset(bindparam("skip")))
        self._own = named((merits.where(user_id == _USER) if own is None else own).where(is_listed(_USER)))
        following = listed.where(user_id > _USER).order_by(user_id).limit(_ROWS_AT_ONCE)
        self._following = Statement(following.add_columns(name_of(user_id), null().label("mark")))
        every = listed.subquery("every").c.merit
        above = (func.count().filter(every > bindparam(name, type_=BigInteger)) for name in ("top", "own"))
        self._counts = Statement(select(func.count(), *above))

    async def page(self, session: Session, server_id: int, view: Viewpoint, **values: Any) -> Page:
        if view is EVERYONE:
            return await self._everyone(session, server_id=server_id, **values)
        values |= {"server_id": server_id, "user_id": view.user_id, "skip": view.skip, "count": view.count}
        found = await session.run(self._page, **values) if view.count else []
        own = await session.first(self._own, **values) if view.user_id else None
        merits = {"top": found[0].merit if found else 0, "own": own.merit if own else 0}
        [(players, above_top, above_own)] = await session.run(self._counts, **values, **merits)
        ranks = {merits["top"]: above_top + 1}
        rows = [_row(ranks.setdefault(row.merit, number), row) for number, row in enumerate(found, view.skip + 1)]
        return Page(rows, _row(above_own + 1, own) if own else None, players)

    async def _everyone(self, session: Session, **values: Any) -> Page:
        """Read all rows, a few at a time so that no click waits. They are read by ID, since ranks may change."""
        tied, last_id, rows = defaultdict[int, list[Row]](list), 0, list[RankingRow]()
        while found := await session.run(self._following, user_id=last_id, **values):
            for row in found:
                # Each row is kept as a plain tuple, which the garbage collector soon stops visiting.
                tied[row.merit].append(tuple(row))
            last_id = found[-1].user_id
        for merit in sorted(tied, reverse=True):
            rank = len(rows) + 1
            for row in tied.pop(merit):
                rows.append(_row(rank, row))
                if len(rows) % _ROWS_AT_ONCE == 0:
                    await asyncio.sleep(0)
        return Page(rows, None, len(rows))

    async def leaders(self, session: Session, server_id: int, skip: int, count: int, **values: Any) -> list[RankingRow]:
        """Read some rows, best first. Their ranks are left at 0, which saves a query."""
        return [
            _row(0, row) for row in await session.run(self._page, server_id=server_id, skip=skip, count=count, **values)
        ]

    async def row_of(self, session: Session, server_id: int, user_id: int, **values: Any) -> RankingRow | None:
        """One player's row, without its rank."""
        row = await session.first(self._own, server_id=server_id, user_id=user_id, **values)
        return _row(0, row) if row else None


def _gains(*conditions: ColumnElement[bool]) -> Merits:
    """The points in a week above the player's average as it began, from their dailies in every venue.

    A daily that was still going when the week closed here counts as 0, so that holding back a loss gains nothing.
    """
    first = bindparam("first_day", type_=Integer)
    counts_here = exists().where(_e.game_id == _g.id, _e.server_id == _SERVER).correlate_except(entries)
    points = func.coalesce(func.sum(case(((_g.ended_at <= _NOW) | counts_here, _g.score))), 0)
    week = (
        select(_t.user_id, func.count().label("dailies"), points.label("points"))
        .join(games, (_g.user_id == _t.user_id) & _g.day.between(first, first + 6))
        .where(*_IN_SPAN, _t.dailies > 0, _g.started_at <= _NOW, not_struck(_SERVER), *conditions)
        .group_by(_t.user_id)
        .having(func.count() >= LEAST_IN_WEEK)
        .subquery("week")
    ).c
    gain = 10 * week.points - week.dailies * average(week.user_id, first, _SERVER)
    c = select(week.user_id, week.dailies, gain.label("tenths")).cte("gains").prefix_with("MATERIALIZED").c
    return _merits(c.user_id, c.tenths, 0, c.dailies).where(c.tenths > 0)


DAILY = Board(_merits(_t.user_id, _t.points, _t.wins, _t.dailies).where(*_IN_SPAN, _t.dailies > 0))
"""Ranks players by the sum of their daily scores, and then by wins."""
GAINS = Board(_gains(), own=_gains(_t.user_id == _USER))
BEST = Board(
    _merits(_t.user_id, func.coalesce(_t.best, 0), case((_t.best.is_(None), 0), else_=1), _t.games).where(*_IN_SPAN)
)
"""Ranks players by their highest score in a game of any kind."""
AVERAGES = Board(
    _merits(_p.user_id, _p.average, 0, literal(0)).where(*_TAKING_PART, _p.average.is_not(None)), shows_change=True
)
"""Ranks the players who take part by their averages."""
STREAKS = Board(
    _merits(_p.user_id, _p.streak, 0, literal(0)).where(
        *_TAKING_PART, _p.streak > 0, (_p.streak_until > _NOW) | _p.recheck_at.is_not(None)
    )
)
"""Ranks the players who take part by their streaks, as they stand at the time `now`."""
FORM = Board(
    _merits(_f.user_id, _f.points, _f.wins, _f.games).where(
        _f.server_id == _SERVER, _f.first_day.between(_NUMBER - FORM_DAYS, _NUMBER), _f.last_day >= _NUMBER
    )
)
"""Ranks players by the sum of their latest free games."""
