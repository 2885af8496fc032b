"""A server's rankings. Each query reads about one row a player, however long the history, and returns one page."""

from dataclasses import dataclass
from datetime import UTC, datetime, time
from typing import Any

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Integer,
    Select,
    and_,
    bindparam,
    case,
    cast,
    exists,
    func,
    literal,
    or_,
    select,
)

from data.backends.session import Session
from data.backends.statement import Statement
from data.columns import Moment
from data.games import Kind
from data.periods import Period, Span, date_of
from data.rankings import zone_changes
from data.rankings.tables import entries, members, short_days, totals
from data.rankings.totals import full_day_before

FORM_GAMES = 10
FORM_DAYS = 30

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
    wins: int
    games: int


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


@dataclass(frozen=True, slots=True)
class Player:
    user_id: int
    name: str | None


@dataclass(frozen=True, slots=True)
class Day:
    """One daily in one server."""

    page: Page
    playing: list[Player]
    playing_count: int
    spread: dict[int | None, int]
    """How many finished with each score. None is a loss."""


_e, _t = entries.c, totals.c
_SERVER = bindparam("server_id", type_=BigInteger)
_NUMBER = bindparam("number", type_=Integer)
_FIRST, _LAST = bindparam("first_day", type_=Integer), bindparam("last_day", type_=Integer)
_HERE = _e.server_id == _SERVER
_HIDDEN = select(members.c.user_id).where(members.c.server_id == _SERVER, members.c.hidden == literal(True))
_SHOWN = _e.user_id.not_in(_HIDDEN)
_IS_DAILY, _ENDED = _e.day.is_not(None), _e.ended_at.is_not(None)
_ON_DAY = _HERE, _e.counts_on == _NUMBER
_IN_SPAN = _t.server_id == _SERVER, _t.period == bindparam("period"), _t.number == _NUMBER
_SHORT = select(short_days.c.day).where(short_days.c.server_id == _SERVER)


def _merits(user_id: ColumnElement[int], points: Any, wins: Any, games: Any) -> Merits:
    merit = cast(func.coalesce(points, 0), BigInteger) * _SCALE + wins
    return select(user_id, merit.label("merit"), games.label("games"))


def _won(score: ColumnElement[int]) -> ColumnElement[int]:
    return case((score.is_(None), 0), else_=1)


def _name(user_id: ColumnElement[int]) -> ColumnElement[str]:
    name = select(members.c.name).where(members.c.server_id == _SERVER, members.c.user_id == user_id)
    return name.scalar_subquery().label("name")


def _paged(merits_query: Merits) -> Statement:
    merits = merits_query.subquery("merits")
    best_first = merits.c.merit.desc()
    ranked = (
        select(
            func.row_number().over(order_by=(best_first, merits.c.user_id)).label("position"),
            func.rank().over(order_by=best_first).label("place"),
            merits,
            func.count().over().label("players"),
        )
        .where(merits.c.user_id.not_in(_HIDDEN))
        .subquery("ranked")
    )
    on_page = ranked.c.position.between(bindparam("top", type_=BigInteger), bindparam("bottom", type_=BigInteger))
    # The first row always comes along, so that a page past the end still tells how many players there are.
    wanted = or_(on_page, ranked.c.user_id == bindparam("user_id"), ranked.c.position == 1)
    return Statement(select(ranked, _name(ranked.c.user_id)).where(wanted).order_by(ranked.c.position))


def _form() -> Merits:
    months = _t.number.between(bindparam("first_month", type_=Integer), bindparam("last_month", type_=Integer))
    active = select(_t.user_id).where(_t.server_id == _SERVER, _t.period == Period.MONTH, months)
    players = active.distinct().subquery("active")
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
    """Each player's streak on the first day plus the days played since. Giving up a later daily ends it."""
    later = entries.alias("later").c
    given_up = exists(later.day).where(
        and_(later.server_id == _SERVER, later.user_id == _e.user_id, later.day > _e.day, later.day <= _LAST),
        and_(later.ended_at.is_not(None), ~later.played_out, later.day.not_in(_SHORT)),
    )
    length = func.sum(case((_e.counts_on == _FIRST, _e.streak), else_=1))
    return (
        _merits(_e.user_id, length, 0, literal(0))
        .where(_HERE, _e.counts_on.between(_FIRST, _LAST), _e.streak > 0, ~given_up)
        .group_by(_e.user_id)
    )


def _server_streak() -> Statement:
    """Counts the server's streak backwards. It skips a player's whole streak at once, as all those days were played."""

    def leap(day: ColumnElement[int]) -> ColumnElement[int]:
        # A player's streak passes over a short day that another may have played, so a leap stops short of one.
        short = select(func.max(short_days.c.day)).where(short_days.c.server_id == _SERVER, short_days.c.day < day)
        room = day - func.coalesce(short.correlate_except(short_days).scalar_subquery(), 0)
        length = case((_e.streak < room, _e.streak), else_=room)
        one = select(length).where(_HERE, _e.counts_on == day, _e.streak > 0, _SHOWN).limit(1)
        return func.coalesce(one.correlate_except(entries).scalar_subquery(), 0)

    leaps = select(_LAST.label("day"), leap(_LAST).label("length")).cte("leaps", recursive=True)
    played = leaps.c.length > 0
    before = leaps.c.day - case((played, leaps.c.length), else_=1)
    leaps = leaps.union_all(select(before, leap(before)).where(or_(played, leaps.c.day.in_(_SHORT))))
    return Statement(select(func.sum(leaps.c.length)))


_best = func.max(_e.score)
DAILY_ON_DAY = _paged(_merits(_e.user_id, _e.score, _won(_e.score), literal(1)).where(*_ON_DAY, _IS_DAILY, _ENDED))
BEST_ON_DAY = _paged(_merits(_e.user_id, _best, _won(_best), func.count()).where(*_ON_DAY, _ENDED).group_by(_e.user_id))
DAILY_IN_SPAN = _paged(_merits(_t.user_id, _t.points, _t.wins, _t.dailies).where(*_IN_SPAN, _t.dailies > 0))
BEST_IN_SPAN = _paged(_merits(_t.user_id, _t.best, _won(_t.best), _t.games).where(*_IN_SPAN))
FORM = _paged(_form())
STREAKS = _paged(_streaks())
SERVER_STREAK = _server_streak()

_OF_DAILY = *_ON_DAY, _IS_DAILY, _SHOWN
_SPREAD = Statement(select(_e.score, func.count().label("players")).where(*_OF_DAILY, _ENDED).group_by(_e.score))
_PLAYING = Statement(
    select(_e.user_id, _name(_e.user_id), func.count().over().label("players"))
    .where(*_OF_DAILY, ~_ENDED, _e.closes_at > bindparam("now"))
    .order_by(_e.user_id)
    .limit(bindparam("count"))
)
_BEST_GAME = Statement(
    select(_e.game_id).where(*_OF_DAILY, _e.score.is_not(None)).order_by(_e.score.desc(), _e.ended_at).limit(1)
)
_LAST_PLAYED = Statement(
    select(_e.day).where(_HERE, _e.counts_on <= _LAST, _IS_DAILY).order_by(_e.counts_on.desc()).limit(1)
)
_FIRST_DAY = Statement(select(func.min(_e.counts_on)).where(_HERE))


async def _page(session: Session, ranking: Statement, server_id: int, view: Viewpoint, **values: Any) -> Page:
    top, bottom = view.skip + 1, view.skip + view.count
    rows = await session.run(ranking, server_id=server_id, user_id=view.user_id, top=top, bottom=bottom, **values)
    found = [
        RankingRow(row.position, row.place, row.user_id, row.name, row.merit // _SCALE, row.merit % _SCALE, row.games)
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


async def form(session: Session, server_id: int, days: range, view: Viewpoint) -> Page:
    """Rank players by the sum of their latest free games that began on these days."""
    # It only bounds the search: a day begins in no zone before the UTC midnight that starts the day before.
    since = datetime.combine(date_of(days[0] - 1), time(), UTC)
    first, last = (Span.around(Period.MONTH, day).number for day in (days[0], days[-1]))
    values = {"first_day": days[0], "since": since, "first_month": first, "last_month": last}
    return await _page(session, FORM, server_id, view, **values)


async def streaks(session: Session, server_id: int, open_days: range, view: Viewpoint) -> Page:
    """Rank players by dailies played out in a row. Missing a day that is still open or was cut short breaks nothing."""
    first = full_day_before(open_days[0], await zone_changes.short_in_server(session, server_id))
    return await _page(session, STREAKS, server_id, view, first_day=first, last_day=open_days[-1])


async def spread(session: Session, server_id: int, day: int) -> dict[int | None, int]:
    return {row.score: row.players for row in await session.run(_SPREAD, server_id=server_id, number=day)}


async def of_day(session: Session, server_id: int, day: int, now: datetime, top: int) -> Day:
    """A daily's results in a server, with at most `top` finished players and `top` who are still playing."""
    page = await daily(session, server_id, Span(Period.TODAY, day), Viewpoint(count=top))
    rows = await session.run(_PLAYING, server_id=server_id, number=day, now=now, count=max(top, 1))
    playing = [Player(row.user_id, row.name) for row in rows[:top]]
    return Day(page, playing, rows[0].players if rows else 0, await spread(session, server_id, day))


async def best_game(session: Session, server_id: int, day: int) -> int | None:
    """The ID of the first game to end with a daily's highest score."""
    game_id: int | None = await session.value(_BEST_GAME, server_id=server_id, number=day)
    return game_id


async def first_day(session: Session, server_id: int) -> int | None:
    """The earliest day on which any game counts here."""
    day: int | None = await session.value(_FIRST_DAY, server_id=server_id)
    return day


async def last_played(session: Session, server_id: int, up_to_day: int) -> int | None:
    """The latest daily that anyone opened here, hidden or not."""
    day: int | None = await session.value(_LAST_PLAYED, server_id=server_id, last_day=up_to_day)
    return day


async def server_streak(session: Session, server_id: int, last_day: int) -> int:
    """The number of days in a row, up to this one, on which someone who is not hidden played the daily out here."""
    return int(await session.value(SERVER_STREAK, server_id=server_id, last_day=last_day))
