"""One player's statistics: over all their games, or over those that count in one server."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Table, Text, bindparam, cast, func, select, update
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import GenericFunction

from data.backends.session import Session
from data.backends.statement import Statement
from data.games import Kind, games
from data.history import is_ranked
from data.rankings.averages import average
from data.rankings.entries import PLAYED_OUT
from data.rankings.tables import entries, strikes

_CHARTED = 30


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
    """The days of a player's dailies."""

    played_out: list[int]
    """In order."""
    given_up: set[int]
    """Of the dailies since the last that was played out, those that have ended."""
    going: set[int]
    """Of the same, those that can still be finished."""


class _Listed(GenericFunction[str]):
    """Joins a group's texts with spaces. SQLAlchemy's `aggregate_strings` cannot be compiled ahead."""

    inherit_cache = True


@compiles(_Listed)
def _compile_listed(element: _Listed, compiler: SQLCompiler, **options: Any) -> str:
    name = "group_concat" if compiler.dialect.name == "sqlite" else "string_agg"
    return f"{name}({compiler.process(element.clauses, **options)}, ' ')"


class _Scope:
    """The queries, for the table of games or for that of entries."""

    def __init__(
        self,
        table: Table,
        played_out: ColumnElement[Any],
        deadline: ColumnElement[Any],
        *conditions: ColumnElement[bool],
    ) -> None:
        c = table.c
        own, ended = (c.user_id == bindparam("user_id"), *conditions), c.ended_at.is_not(None)
        ranked = *own, ended, is_ranked(table)
        self.totals = Statement(select(func.count(), func.count(c.score), func.max(c.score)).where(*ranked))
        self.latest = Statement(select(c.score).where(*ranked).order_by(c.ended_at.desc()).limit(_CHARTED))
        self.average = Statement(select(average(table, bindparam("before"), *own)))
        # One row of text: a row a day would take the interpreter's lock from the event loop once for each.
        self.played_out = Statement(select(_Listed(cast(c.day, Text))).where(*own, c.kind == Kind.DAILY, played_out))
        self.since = Statement(
            select(c.day, c.ended_at).where(*own, c.day > bindparam("last"), ended | (deadline > bindparam("now")))
        )


_STRUCK_HERE = select(strikes.c.game_id).where(strikes.c.server_id == bindparam("server_id"))
_EVERYWHERE = _Scope(games, PLAYED_OUT & games.c.id.not_in(_STRUCK_HERE), games.c.expires_at)
_IN_SERVER = _Scope(entries, entries.c.played_out, entries.c.closes_at, entries.c.server_id == bindparam("server_id"))
_SET_MARK = Statement(update(games).where(games.c.id == bindparam("game_id")).values(mark=bindparam("mark")))


async def of_player(session: Session, user_id: int, server_id: int | None = None) -> Figures:
    scope = _IN_SERVER if server_id else _EVERYWHERE
    [(count, wins, best)] = await session.run(scope.totals, user_id=user_id, server_id=server_id)
    latest = await session.run(scope.latest, user_id=user_id, server_id=server_id)
    return Figures(count, wins, best, tuple(row.score for row in reversed(latest)))


async def average_before(session: Session, user_id: int, day: int, server_id: int | None) -> int | None:
    """A player's average in tenths before a daily: in a server, or else over all their dailies."""
    scope = _IN_SERVER if server_id else _EVERYWHERE
    tenths: int | None = await session.value(scope.average, user_id=user_id, server_id=server_id, before=day)
    return tenths


async def set_mark(session: Session, game_id: int, mark: int | None) -> None:
    await session.run(_SET_MARK, game_id=game_id, mark=mark)


async def days(session: Session, user_id: int, now: datetime, server_id: int | None, *, everywhere: bool) -> Days:
    """A player's dailies in a server, or everywhere. One that was struck in the server is played out in neither."""
    scope = _EVERYWHERE if everywhere else _IN_SERVER
    listed = await session.value(scope.played_out, user_id=user_id, server_id=server_id) or ""
    played_out = sorted(map(int, listed.split()))
    last = max(played_out, default=0)
    since = await session.run(scope.since, user_id=user_id, server_id=server_id, now=now, last=last)
    return Days(played_out, {row.day for row in since if row.ended_at}, {row.day for row in since if not row.ended_at})
