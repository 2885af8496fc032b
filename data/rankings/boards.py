"""A server's rankings. Each query reads about one row a player, however long the history, and returns one page."""

from dataclasses import dataclass
from datetime import UTC, datetime, time
from itertools import count, islice
from typing import Any

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Integer,
    Select,
    Subquery,
    bindparam,
    case,
    cast,
    func,
    literal,
    null,
    or_,
    select,
)

from data.backends.session import Session
from data.backends.statement import Statement
from data.columns import Moment
from data.games import Kind
from data.periods import Period, Span, date_of
from data.rankings import zone_changes
from data.rankings.averages import ACTIVE_DAYS, average
from data.rankings.membership import is_listed, name_of
from data.rankings.streaks import MOST_RESTS
from data.rankings.tables import entries, short_days, totals

FORM_GAMES = 10
FORM_DAYS = 30
LEAST_IN_WEEK = 3
"""The dailies that a player needs in a week to be ranked by how far they were above their average."""

# A merit is points * _SCALE + wins: one number that puts a win with 0 above a loss.
_SCALE = 1 << 24

Merits = Select[Any, Any, Any]
"""A row for each player: their ID, their merit and their number of games."""


@dataclass(frozen=True, slots=True)
class RankingRow:
    position: int
    """Counts from 1 down the list."""
    place: int
    """The rank, which tied players share."""
    user_id: int
    name: str | None
    points: int
    """In tenths where players are ranked by, or against, their averages."""
    wins: int
    games: int
    mark: int | None = None
    """The player's average in tenths: before the daily in a day's ranking, and a week ago in that of averages."""

    @property
    def score(self) -> int | None:
        """In a ranking of single games, the game's score. None is a loss."""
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


_e, _t = entries.c, totals.c
_SERVER = bindparam("server_id", type_=BigInteger)
_NUMBER = bindparam("number", type_=Integer)
_FIRST, _LAST = bindparam("first_day", type_=Integer), bindparam("last_day", type_=Integer)
_HERE = _e.server_id == _SERVER
_IS_DAILY, _ENDED = _e.day.is_not(None), _e.ended_at.is_not(None)
_ON_DAY = _HERE, _e.counts_on == _NUMBER
_IN_SPAN = _t.server_id == _SERVER, _t.period == bindparam("period"), _t.number == _NUMBER
_SHORT = select(short_days.c.day).where(short_days.c.server_id == _SERVER)


def _merits(user_id: ColumnElement[int], points: Any, wins: Any, games: Any) -> Merits:
    merit = cast(func.coalesce(points, 0), BigInteger) * _SCALE + wins
    return select(user_id, merit.label("merit"), games.label("games"))


def _won(score: ColumnElement[int]) -> ColumnElement[int]:
    return case((score.is_(None), 0), else_=1)


def _average(user_id: ColumnElement[int], before: Any, active_from: Any = 0) -> ColumnElement[int]:
    return average(entries, before, _HERE, _e.user_id == user_id, active_from=active_from)


def _paged(merits_query: Merits, mark_before: ColumnElement[int] | None = None) -> Statement:
    merits = merits_query.subquery("merits")
    best_first = merits.c.merit.desc()
    ranked = (
        select(
            func.row_number().over(order_by=(best_first, merits.c.user_id)).label("position"),
            func.rank().over(order_by=best_first).label("place"),
            merits,
            func.count().over().label("players"),
        )
        .where(is_listed(merits.c.user_id))
        .subquery("ranked")
    )
    on_page = ranked.c.position.between(bindparam("top", type_=BigInteger), bindparam("bottom", type_=BigInteger))
    # The first row always comes along, so that a page past the end still tells how many players there are.
    wanted = or_(on_page, ranked.c.user_id == bindparam("user_id"), ranked.c.position == 1)
    mark = null() if mark_before is None else _average(ranked.c.user_id, mark_before)
    return Statement(
        select(ranked, name_of(ranked.c.user_id), mark.label("mark")).where(wanted).order_by(ranked.c.position)
    )


def _active() -> Subquery:
    """The players who finished a game in some months."""
    months = _t.number.between(bindparam("first_month", type_=Integer), bindparam("last_month", type_=Integer))
    active = select(_t.user_id).where(_t.server_id == _SERVER, _t.period == Period.MONTH, months)
    return active.distinct().subquery("active")


def _averages() -> Merits:
    players = _active()
    found = select(players.c.user_id, _average(players.c.user_id, _LAST + 1, _FIRST).label("tenths")).cte("averages")
    c = found.prefix_with("MATERIALIZED").c
    return _merits(c.user_id, c.tenths, 0, literal(0)).where(c.tenths.is_not(None))


def _gains() -> Merits:
    gain = 10 * _t.points - _t.dailies * _average(_t.user_id, _FIRST)
    found = select(_t.user_id, _t.dailies, gain.label("tenths")).where(*_IN_SPAN, _t.dailies >= LEAST_IN_WEEK)
    c = found.cte("gains").prefix_with("MATERIALIZED").c
    return _merits(c.user_id, c.tenths, 0, c.dailies).where(c.tenths > 0)


def _form() -> Merits:
    players = _active()
    # A player has one free game at a time in a server, so they end in the order in which they began.
    latest = (
        select(_e.score)
        .where(_HERE, _e.user_id == players.c.user_id, _e.day.is_(None), _e.kind == Kind.FREE)
        .where(_e.ended_at >= bindparam("since", type_=Moment), _e.counts_on + 0 >= _FIRST)
        .order_by(_e.ended_at.desc())
        .limit(FORM_GAMES)
        .correlate(players)
        .subquery("latest")
    )
    # A subquery gives one value, so three sums share it, as digits. It is materialised to be reckoned only once.
    base = FORM_GAMES + 1
    digits = (func.coalesce(func.sum(latest.c.score), 0) * base + func.count(latest.c.score)) * base + func.count()
    form = select(players.c.user_id, select(digits).scalar_subquery().label("digits")).cte("form")
    sums = form.prefix_with("MATERIALIZED").c
    packed = cast(sums.digits, Integer)
    return _merits(sums.user_id, packed // base**2, packed // base % base, packed % base).where(packed > 0)


def _streaks() -> Merits:
    """Each player's streak after their last daily, if its rest days cover the days missed since."""
    later = entries.alias("later").c
    since = later.server_id == _SERVER, later.user_id == _e.user_id, later.day > _e.day
    short = select(func.count()).where(
        short_days.c.server_id == _SERVER, short_days.c.day.between(_e.day + 1, _LAST - 1)
    )
    # Today is missed only if it was given up, and an earlier day is not while it can still be finished.
    correction = case(
        (later.day == _LAST, case((later.ended_at.is_(None), 0), else_=1)),
        (later.ended_at.is_(None) & (later.closes_at > bindparam("now", type_=Moment)), -1),
    )
    corrected = select(func.coalesce(func.sum(correction), 0)).where(*since, later.day.not_in(_SHORT))
    missed = _LAST - 1 - _e.day - short.scalar_subquery() + corrected.scalar_subquery()
    is_last = ~select(later.day).where(*since, later.played_out).exists()
    return _merits(_e.user_id, _e.streak, 0, literal(0)).where(
        _HERE, _e.counts_on.between(_FIRST, _LAST), _e.streak > 0, case((is_last, missed <= _e.rests), else_=False)
    )


_best = func.max(_e.score)
DAILY_ON_DAY = _paged(
    _merits(_e.user_id, _e.score, _won(_e.score), literal(1)).where(*_ON_DAY, _IS_DAILY, _ENDED), _NUMBER
)
BEST_ON_DAY = _paged(_merits(_e.user_id, _best, _won(_best), func.count()).where(*_ON_DAY, _ENDED).group_by(_e.user_id))
DAILY_IN_SPAN = _paged(_merits(_t.user_id, _t.points, _t.wins, _t.dailies).where(*_IN_SPAN, _t.dailies > 0))
BEST_IN_SPAN = _paged(_merits(_t.user_id, _t.best, _won(_t.best), _t.games).where(*_IN_SPAN))
AVERAGES = _paged(_averages(), _LAST - 6)
GAINS = _paged(_gains())
FORM = _paged(_form())
STREAKS = _paged(_streaks())


async def _page(session: Session, ranking: Statement, server_id: int, view: Viewpoint, **values: Any) -> Page:
    top, bottom = view.skip + 1, view.skip + view.count
    rows = await session.run(ranking, server_id=server_id, user_id=view.user_id, top=top, bottom=bottom, **values)
    found = [
        RankingRow(
            row.position, row.place, row.user_id, row.name, row.merit // _SCALE, row.merit % _SCALE, row.games, row.mark
        )
        for row in rows
    ]
    return Page(
        [standing for standing in found if top <= standing.position <= bottom],
        next((standing for standing in found if standing.user_id == view.user_id), None),
        rows[0].players if rows else 0,
    )


async def daily(session: Session, server_id: int, span: Span, view: Viewpoint) -> Page:
    """Rank players by the sum of daily scores, and then by wins."""
    ranking = DAILY_ON_DAY if span.period is Period.TODAY else DAILY_IN_SPAN
    return await _page(session, ranking, server_id, view, period=span.period, number=span.number)


async def best(session: Session, server_id: int, span: Span, view: Viewpoint) -> Page:
    """Rank players by their highest score in a game of any kind."""
    ranking = BEST_ON_DAY if span.period is Period.TODAY else BEST_IN_SPAN
    return await _page(session, ranking, server_id, view, period=span.period, number=span.number)


def _recent(today: int, days: int) -> dict[str, int]:
    first = today - days + 1
    first_month, last_month = (Span.around(Period.MONTH, day).number for day in (first, today))
    return {"first_day": first, "last_day": today, "first_month": first_month, "last_month": last_month}


async def averages(session: Session, server_id: int, today: int, view: Viewpoint) -> Page:
    """Rank the players who have played a daily lately by their averages."""
    return await _page(session, AVERAGES, server_id, view, **_recent(today, ACTIVE_DAYS))


async def gains(session: Session, server_id: int, week: Span, view: Viewpoint) -> Page:
    """Rank players by their points in a week above their average as it began. Only those above it are listed."""
    return await _page(session, GAINS, server_id, view, period=week.period, number=week.number, first_day=week.days[0])


async def form(session: Session, server_id: int, today: int, view: Viewpoint) -> Page:
    """Rank players by the sum of their latest free games that began lately."""
    # It only bounds the search: a day begins in no zone before the UTC midnight that starts the day before.
    since = datetime.combine(date_of(today - FORM_DAYS), time(), UTC)
    return await _page(session, FORM, server_id, view, since=since, **_recent(today, FORM_DAYS))


async def streaks(session: Session, server_id: int, today: int, now: datetime, view: Viewpoint) -> Page:
    """Rank players by their streaks of dailies played out."""
    short = await zone_changes.short_in_server(session, server_id)
    # A streak can outlast its last daily by its rest days, and by one day that is still being played.
    full_days = (day for day in count(today - 1, -1) if day not in short)
    first = next(islice(full_days, MOST_RESTS + 1, None))
    return await _page(session, STREAKS, server_id, view, first_day=first, last_day=today, now=now)
