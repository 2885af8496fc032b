"""One player's games: their list, and their figures."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Table, Text, bindparam, cast, func, select, update
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import GenericFunction

from data.backends.session import Session
from data.backends.statement import Statement
from data.games import GameRecord, Kind, games
from data.rankings import zone_changes
from data.rankings.averages import average
from data.rankings.entries import PLAYED_OUT
from data.rankings.tables import entries, strikes

CHARTED = 30
UNRANKED = Kind.PRACTICE
"""The one kind of game that is not ranked. A test checks that the bot's modes agree."""


def is_ranked(table: Table) -> ColumnElement[bool]:
    return table.c.kind != UNRANKED


@dataclass(frozen=True, slots=True)
class Figures:
    """A player's statistics over their finished ranked games."""

    games: int = 0
    wins: int = 0
    best: int | None = None
    latest: tuple[int | None, ...] = ()
    """The latest scores, oldest first. None is a loss."""


@dataclass(frozen=True, slots=True)
class Days:
    """The days of the dailies that a player opened, split by how they ended."""

    played_out: frozenset[int] = frozenset()
    given_up: frozenset[int] = frozenset()
    going: frozenset[int] = frozenset()
    """Those that can still be finished."""
    short: frozenset[int] = frozenset()
    """Days that a change of zone cut short, played or not."""


class _Listed(GenericFunction[str]):
    """Joins a group's texts with spaces. SQLAlchemy's `aggregate_strings` cannot be compiled ahead."""

    inherit_cache = True


@compiles(_Listed)
def _compile_listed(element: _Listed, compiler: SQLCompiler, **options: Any) -> str:
    name = "group_concat" if compiler.dialect.name == "sqlite" else "string_agg"
    return f"{name}({compiler.process(element.clauses, **options)}, ' ')"


class _Scope:
    """The queries for a player's statistics, over all their games or over their entries in one server."""

    def __init__(
        self,
        table: Table,
        played_out: ColumnElement[Any],
        deadline: ColumnElement[Any],
        *conditions: ColumnElement[bool],
    ) -> None:
        c = table.c
        own = c.user_id == bindparam("user_id"), c.ended_at.is_not(None), *conditions
        ranked = *own, is_ranked(table)
        self.totals = Statement(select(func.count(), func.count(c.score), func.max(c.score)).where(*ranked))
        self.latest = Statement(select(c.score).where(*ranked).order_by(c.ended_at.desc()).limit(CHARTED))
        self.average = Statement(select(average(table, bindparam("before"), own[0], *conditions)))
        # One row of text: a row a day would take the interpreter's lock from the event loop once for each.
        days = _Listed(cast(c.day, Text))
        going = days.filter(c.ended_at.is_(None), deadline > bindparam("now"))
        self.days = Statement(
            select(days.filter(played_out), days.filter(~played_out, c.ended_at.is_not(None)), going).where(
                c.user_id == bindparam("user_id"), c.day.is_not(None), *conditions
            )
        )


_STRUCK_HERE = select(strikes).where(strikes.c.game_id == games.c.id, strikes.c.server_id == bindparam("server_id"))
EVERYWHERE = _Scope(games, PLAYED_OUT & ~_STRUCK_HERE.exists(), games.c.expires_at)
IN_SERVER = _Scope(entries, entries.c.played_out, entries.c.closes_at, entries.c.server_id == bindparam("server_id"))

_OWN = games.c.user_id == bindparam("user_id")
# A forfeit can end two games in one millisecond, and their numbers in the list must not swap.
_NEWEST_FIRST = games.c.ended_at.desc(), games.c.id.desc()
_NEWEST = (
    select(games.c.id)
    .where(_OWN, games.c.ended_at.is_not(None))
    .order_by(*_NEWEST_FIRST)
    .limit(bindparam("count"))
    .offset(bindparam("skip"))
    .subquery()
)
FINISHED = Statement(select(games).join(_NEWEST, _NEWEST.c.id == games.c.id).order_by(*_NEWEST_FIRST), into=GameRecord)
_SET_MARK = Statement(update(games).where(games.c.id == bindparam("game_id")).values(mark=bindparam("mark")))
_COUNT_FINISHED = Statement(select(func.count()).where(_OWN, games.c.ended_at.is_not(None)))
UNFINISHED = Statement(
    select(games).where(_OWN, games.c.ended_at.is_(None), games.c.expires_at.is_not(None)).order_by(games.c.expires_at),
    into=GameRecord,
)


async def figures(session: Session, user_id: int, server_id: int | None = None) -> Figures:
    scope = IN_SERVER if server_id else EVERYWHERE
    [(count, wins, best)] = await session.run(scope.totals, user_id=user_id, server_id=server_id)
    latest = await session.run(scope.latest, user_id=user_id, server_id=server_id)
    return Figures(count, wins, best, tuple(row.score for row in reversed(latest)))


async def average_before(session: Session, user_id: int, day: int, server_id: int | None) -> int | None:
    """A player's average in tenths before a daily: in a server, or else over all their dailies."""
    scope = IN_SERVER if server_id else EVERYWHERE
    tenths: int | None = await session.value(scope.average, user_id=user_id, server_id=server_id, before=day)
    return tenths


async def set_mark(session: Session, game_id: int, mark: int | None) -> None:
    await session.run(_SET_MARK, game_id=game_id, mark=mark)


async def days(session: Session, user_id: int, now: datetime, server_id: int | None, *, everywhere: bool) -> Days:
    """A player's dailies in a server, or everywhere. One that was struck in the server does not count in either."""
    scope = EVERYWHERE if everywhere else IN_SERVER
    [row] = await session.run(scope.days, user_id=user_id, server_id=server_id, now=now)
    played_out, given_up, going = (frozenset(map(int, (listed or "").split())) for listed in row)
    if server_id and not everywhere:
        return Days(played_out, given_up, going, await zone_changes.short_in_server(session, server_id))
    return Days(played_out, given_up, going, await zone_changes.short_for_player(session, user_id))


async def finished(session: Session, user_id: int, skip: int, count: int) -> list[GameRecord]:
    """A page of a player's finished games, newest first."""
    return list(await session.run(FINISHED, user_id=user_id, skip=skip, count=count))


async def unfinished(session: Session, user_id: int) -> list[GameRecord]:
    """The dailies and duels that a player has going, the most urgent first."""
    return list(await session.run(UNFINISHED, user_id=user_id))


class Bests(NamedTuple):
    """A player's highest scores before a game and since it. None where they have no win."""

    before: int | None
    since: int | None


_g = games.c
_BEFORE = _g.ended_at <= bindparam("ended_at")
_AROUND = Statement(
    select(
        func.max(_g.score).filter(_BEFORE).label("before"), func.max(_g.score).filter(~_BEFORE).label("since")
    ).where(_g.user_id == bindparam("user_id"), is_ranked(games), _g.id != bindparam("game_id")),
    into=Bests,
)


async def bests_around(session: Session, record: GameRecord) -> Bests:
    [bests] = await session.run(_AROUND, user_id=record.user_id, game_id=record.id, ended_at=record.ended_at)
    return bests


async def count_finished(session: Session, user_id: int) -> int:
    return int(await session.value(_COUNT_FINISHED, user_id=user_id))
