"""A server's rankings, computed from its entries. Each query returns one page, however long the history."""

from dataclasses import dataclass
from datetime import datetime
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
from data.games import Kind
from data.tables.rankings import entries, members
from data.times import stored

FORM_GAMES = 10

# A merit is points * _SCALE + wins: one number that puts a win with 0 above a loss.
_SCALE = 1 << 24

Totals = Select[Any, Any, Any]
"""A row for each player: their ID, their merit and their number of games."""


@dataclass(frozen=True, slots=True)
class Standing:
    position: int
    """Counts from 1 down the list."""
    place: int
    """Shared by ties."""
    user_id: int
    name: str | None
    points: int
    wins: int
    games: int


@dataclass(frozen=True, slots=True)
class Page:
    standings: list[Standing]
    own: Standing | None
    players: int


@dataclass(frozen=True, slots=True)
class Viewpoint:
    """Whose view of which server, and which part of the list."""

    server_id: int
    user_id: int
    skip: int
    count: int


_e = entries.c
_SERVER = bindparam("server_id", type_=BigInteger)
_SINCE = bindparam("since", type_=BigInteger)
_FIRST, _LAST = bindparam("first_day", type_=Integer), bindparam("last_day", type_=Integer)
_HERE = _e.server_id == _SERVER
_HIDDEN = select(members.c.user_id).where(members.c.server_id == _SERVER, members.c.hidden == literal(True))


def _sum_merit(score: ColumnElement[int]) -> ColumnElement[int]:
    return func.coalesce(func.sum(score), 0) * _SCALE + func.count(score)


def _totals(merit: ColumnElement[Any], *conditions: ColumnElement[bool]) -> Totals:
    columns = _e.user_id, merit.label("merit"), func.count().label("games")
    return select(*columns).where(_HERE, *conditions).group_by(_e.user_id)


def _paged(totals_query: Totals) -> Statement:
    totals = totals_query.subquery("totals")
    best_first = totals.c.merit.desc()
    ranked = (
        select(
            func.row_number().over(order_by=(best_first, totals.c.user_id)).label("position"),
            func.rank().over(order_by=best_first).label("place"),
            totals,
            func.count().over().label("players"),
        )
        .where(totals.c.user_id.not_in(_HIDDEN))
        .subquery("ranked")
    )
    name = select(members.c.name).where(members.c.server_id == _SERVER, members.c.user_id == ranked.c.user_id)
    on_page = ranked.c.position.between(bindparam("top", type_=BigInteger), bindparam("bottom", type_=BigInteger))
    # The first row always comes along, so that a page past the end still tells how many players there are.
    wanted = or_(on_page, ranked.c.user_id == bindparam("user_id"), ranked.c.position == 1)
    return Statement(select(ranked, name.scalar_subquery().label("name")).where(wanted).order_by(ranked.c.position))


def _form() -> Totals:
    def recent(table: Any) -> ColumnElement[bool]:
        return and_(table.day.is_(None), table.ended_at >= _SINCE, table.kind == Kind.FREE.value)

    players = select(_e.user_id, func.count().label("games")).where(_HERE, recent(_e)).group_by(_e.user_id).subquery()
    own = entries.alias("own")
    latest = (
        select(own.c.score)
        .where(own.c.server_id == _SERVER, own.c.user_id == players.c.user_id, recent(own.c))
        .order_by(own.c.ended_at.desc())
        .limit(FORM_GAMES)
        .correlate(players)
        .subquery("latest")
    )
    games = case((players.c.games > FORM_GAMES, FORM_GAMES), else_=players.c.games)
    merit = select(_sum_merit(latest.c.score)).scalar_subquery()
    return select(players.c.user_id, merit.label("merit"), games.label("games"))


def _streaks() -> Totals:
    """A streak is alive if it reaches today, or yesterday while today's game can still be played out."""
    last_day = func.max(_e.day)
    alive = (
        select(_e.user_id, last_day.label("last_day"))
        .where(_HERE, _e.day.between(_FIRST, _LAST), _e.ended_at.is_not(None))
        .group_by(_e.user_id)
        .having(func.max(case((_e.played_out, _e.day))) == last_day)
        .subquery("alive")
    )
    run, before = entries.alias("run"), entries.alias("day_before")

    def own(table: Any) -> ColumnElement[bool]:
        return and_(table.server_id == _SERVER, table.user_id == alive.c.user_id, table.played_out)

    first_day = (
        select(run.c.day)
        .where(own(run.c), run.c.day <= alive.c.last_day)
        .where(~exists(before.c.day).where(own(before.c), before.c.day == run.c.day - 1).correlate(alive, run))
        .order_by(run.c.day.desc())
        .limit(1)
        .correlate(alive)
        .scalar_subquery()
    )
    merit = cast(alive.c.last_day - first_day + 1, BigInteger) * _SCALE
    return select(alive.c.user_id, merit.label("merit"), literal(0).label("games"))


def _server_streak() -> Statement:
    def played(day: ColumnElement[int]) -> ColumnElement[bool]:
        return exists(_e.day).where(_HERE, _e.day == day, _e.played_out)

    days = select(_LAST.label("day")).where(played(_LAST)).cte("days", recursive=True)
    days = days.union_all(select(days.c.day - 1).where(played(days.c.day - 1)))
    return Statement(select(func.count()).select_from(days))


_BEST_MERIT = func.coalesce(func.max(_e.score) * _SCALE + 1, 0)
_IN_DAYS = _e.day.between(_FIRST, _LAST)

DAILY_IN_DAYS = _paged(_totals(_sum_merit(_e.score), _IN_DAYS, _e.ended_at.is_not(None)))
DAILY_SINCE = _paged(_totals(_sum_merit(_e.score), _e.kind == Kind.DAILY.value, _e.ended_at >= _SINCE))
# Written as one CASE, so that the planner reads the players' index in order and does not split an OR.
BEST_IN_DAYS = _paged(
    _totals(_BEST_MERIT, _e.ended_at.is_not(None), case((_e.day.is_(None), _e.ended_at >= _SINCE), else_=_IN_DAYS))
)
BEST_SINCE = _paged(_totals(_BEST_MERIT, _e.ended_at >= _SINCE))
FORM = _paged(_form())
STREAKS = _paged(_streaks())
SERVER_STREAK = _server_streak()


async def page(
    session: Session, board: Statement, view: Viewpoint, *, days: range = range(0), since: datetime | None = None
) -> Page:
    """One of the boards above. A daily falls in a period by its day, any other game by when it ended."""
    top, bottom = view.skip + 1, view.skip + view.count
    rows = await session.run(
        board,
        server_id=view.server_id,
        user_id=view.user_id,
        top=top,
        bottom=bottom,
        first_day=days.start,
        last_day=days.stop - 1,
        since=stored(since) or 0,
    )
    found = [
        Standing(row.position, row.place, row.user_id, row.name, row.merit // _SCALE, row.merit % _SCALE, row.games)
        for row in rows
    ]
    return Page(
        [standing for standing in found if top <= standing.position <= bottom],
        next((standing for standing in found if standing.user_id == view.user_id), None),
        rows[0].players if rows else 0,
    )


async def server_streak(session: Session, server_id: int, last_day: int) -> int:
    """The number of days in a row, up to this one, on which someone played the daily out here."""
    return int(await session.value(SERVER_STREAK, server_id=server_id, last_day=last_day))
