"""Which games count in which venue, and in which of its periods."""

from datetime import datetime

from sqlalchemy import BigInteger, bindparam, case, delete, false, func, select, update

from data import servers
from data.backends.session import Row, Session
from data.backends.statement import Statement, for_dialect
from data.games import PLAYED_OUT, Kind, games
from data.periods import Period, Span, today
from data.rankings import day_scores, forms, seasons, totals
from data.rankings import tables as tables
from data.rankings.tables import entries, past_zones, strikes
from data.servers import Server

_g, _e = games.c, entries.c
_TOO_LATE = PLAYED_OUT & func.coalesce(_e.closes_at < _g.ended_at, false())
"""Whether a daily was played out after a server's close. Format 0013 stored that as a loss, and those sums stand."""
RESULT = {"ended_at": _g.ended_at, "score": case((~_TOO_LATE, _g.score)), "played_out": PLAYED_OUT & ~_TOO_LATE}
"""These are the columns that an entry copies from its game."""

_SERVER = bindparam("server_id", type_=BigInteger)
_IS_GAME = _g.id == bindparam("game")
_WAITING = _e.game_id == bindparam("game"), _e.ended_at.is_(None)

_STRIKE = select(strikes).where(strikes.c.game_id == bindparam("game"), strikes.c.server_id == _SERVER)
_SEASON_BEGUN = case(
    (_g.day.is_(None), tables.seasons.c.started_at <= _g.started_at), else_=tables.seasons.c.first_day <= _g.day
)
_GAME = Statement(
    select(
        *(_g[name] for name in ("user_id", "kind", "day", "started_at", "ended_at")),
        seasons.latest_where(_SEASON_BEGUN).label("season"),
    ).where(_IS_GAME, ~_STRIKE.exists())
)
_ZONE_THEN = Statement(
    select(past_zones.c.zone, past_zones.c.least_day)
    .where(past_zones.c.server_id == _SERVER, past_zones.c.ended_at > bindparam("at"))
    .order_by(past_zones.c.ended_at)
    .limit(1)
)
_FILED = "game_id", "server_id", "user_id", "kind", "day", "counts_on", "month", "season", "closes_at"
_ENTER = Statement(
    lambda dialect: (
        for_dialect(dialect, entries)
        .values(played_out=False, **{name: bindparam(name) for name in _FILED})
        .on_conflict_do_nothing()
        .returning(_e.game_id)
    )
)
_earlier = entries.alias("earlier").c
_SAME_PLAYER = _earlier.server_id == _e.server_id, _earlier.user_id == _e.user_id
_RUN_BEFORE = select(_earlier.run).where(*_SAME_PLAYER, _earlier.counts_on == _e.day - 1, _earlier.day.is_not(None))
LONGEST_RUN = 1 + func.coalesce(_RUN_BEFORE.correlate(entries).scalar_subquery(), 0)
_COPY_RESULT = Statement(
    update(entries)
    .where(*_WAITING, _IS_GAME, _g.ended_at.is_not(None))
    .values(RESULT | {"run": case((_e.day.is_not(None) & RESULT["played_out"], LONGEST_RUN), else_=0)})
    .returning(_e.server_id, _e.user_id, _e.kind, _e.day, _e.score)
)
_DROP_LATE = Statement(delete(entries).where(*_WAITING, _e.closes_at < bindparam("ended")))
_CLOSES = Statement(select(_e.server_id, _e.closes_at).where(_e.game_id == bindparam("game")))
_POSTPONE = Statement(
    update(entries)
    .where(_e.server_id == bindparam("server"), _e.counts_on == bindparam("of_day"), _e.ended_at.is_(None))
    .where(_e.closes_at > bindparam("now"), _e.closes_at < bindparam("until"))
    .values(closes_at=bindparam("until"))
)
_LAST_CLOSE = Statement(
    select(func.max(_e.closes_at)).where(
        _e.server_id == _SERVER, _e.counts_on.between(bindparam("first"), bindparam("last")), _e.ended_at.is_(None)
    )
)
_LATEST_DAILY = Statement(
    select(_e.day)
    .where(_e.server_id == _SERVER, _e.counts_on <= bindparam("last"), _e.day.is_not(None))
    .order_by(_e.counts_on.desc())
    .limit(1)
)
_LATEST_OTHER_GAME = Statement(
    select(_e.counts_on)
    .where(_e.server_id == _SERVER, _e.counts_on >= bindparam("first"), _e.day.is_(None))
    .order_by(_e.counts_on.desc())
    .limit(1)
)
_FIRST_DAY = Statement(select(func.min(_e.counts_on)).where(_e.server_id == _SERVER))
_LATEST_DAY = Statement(select(func.max(_e.counts_on)).where(_e.server_id == _SERVER))


async def _day_begun(session: Session, server_id: int, game: Row) -> int:
    """The server's day on which a game began, but no later than the day on which it ended in the present zone."""
    server = await servers.get(session, server_id)
    then: Server = await session.first(_ZONE_THEN, server_id=server_id, at=game.started_at) or server
    begun = max(then.least_day, today(game.started_at, then.zone))
    return min(begun, max(server.least_day, today(game.ended_at or game.started_at, server.zone)))


async def enter(
    session: Session, game_id: int, server_id: int, closes_at: datetime | None = None, day: int | None = None
) -> bool:
    """In a transaction, make a stored game count in a venue, finished or not.

    Returns False if the game counts there already, or was struck. `day` is for a game that has counted before.
    """
    game = await session.first(_GAME, game=game_id, server_id=server_id)
    if game is None:
        return False
    day = day or game.day or await _day_begun(session, server_id, game)
    entry = game._asdict() | {"counts_on": day, "month": Span.around(Period.MONTH, day).number}
    if not await session.run(_ENTER, game_id=game_id, server_id=server_id, closes_at=closes_at, **entry):
        return False
    if game.ended_at is not None:
        await copy_result(session, game_id)
    return True


async def copy_result(session: Session, game_id: int) -> None:
    """In the transaction that ends a game, count it wherever it was entered."""
    for entry in sorted(await session.run(_COPY_RESULT, game=game_id)):
        await totals.add(session, game_id, entry.server_id)
        if entry.day is not None:
            await day_scores.add(session, entry.server_id, entry.day, entry.score)
        elif entry.kind is Kind.FREE:
            await forms.rebuild(session, entry.server_id, entry.user_id)


async def drop_late(session: Session, game_id: int, ended_at: datetime) -> None:
    """Take a daily that is ending out of the servers whose day has closed."""
    await session.run(_DROP_LATE, game=game_id, ended=ended_at)


async def closes(session: Session, game_id: int) -> dict[int, datetime | None]:
    """The venues in which a game is entered, each with the time by which the game must end."""
    return {row.server_id: row.closes_at for row in await session.run(_CLOSES, game=game_id)}


async def postpone(session: Session, server_id: int, day: int, now: datetime, until: datetime) -> None:
    """Extend a daily's close in a server to `until`, for the players who can still finish it."""
    await session.run(_POSTPONE, server=server_id, of_day=day, now=now, until=until)


async def last_close(session: Session, server_id: int, days: range) -> datetime | None:
    """The latest time by which any unfinished daily of these days must end to count here."""
    close: datetime | None = await session.value(_LAST_CLOSE, server_id=server_id, first=days[0], last=days[-1])
    return close


async def first_day(session: Session, server_id: int) -> int | None:
    """The earliest day on which any game counts in a server."""
    day: int | None = await session.value(_FIRST_DAY, server_id=server_id)
    return day


async def latest_daily(session: Session, server_id: int, up_to_day: int) -> int:
    """The latest daily that anyone has opened in a server, or 0."""
    return await session.value(_LATEST_DAILY, server_id=server_id, last=up_to_day) or 0


async def latest_other_game(session: Session, server_id: int, from_day: int) -> int:
    """The latest day since `from_day` on which a game other than a daily counts in a server, or 0."""
    return await session.value(_LATEST_OTHER_GAME, server_id=server_id, first=from_day) or 0


async def latest_day(session: Session, server_id: int) -> int | None:
    """The latest day on which any game counts in a server."""
    day: int | None = await session.value(_LATEST_DAY, server_id=server_id)
    return day
