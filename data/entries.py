"""Which games count in which server, and under which name."""

from sqlalchemy import BigInteger, ClauseElement, bindparam, false, func, or_, select, update
from sqlalchemy.engine import Dialect

from data.backends.session import Session
from data.backends.statement import Statement, for_dialect, insertion
from data.games import Result
from data.tables.games import games
from data.tables.rankings import entries, members

PLAYED_OUT = func.coalesce(or_(*(games.c.result == result.value for result in Result if result.played_out)), false())
_IS_GAME = games.c.id == bindparam("game")


def _enter(dialect: Dialect) -> ClauseElement:
    g = games.c
    game = select(
        g.id, bindparam("server", type_=BigInteger), g.user_id, g.kind, g.day, g.ended_at, g.score, PLAYED_OUT
    ).where(_IS_GAME)
    return for_dialect(dialect, entries).from_select(entries.columns.keys(), game).on_conflict_do_nothing()


_ENTER = Statement(_enter)
_COPY_RESULT = Statement(
    update(entries)
    .where(entries.c.game_id == games.c.id, _IS_GAME)
    .values(ended_at=games.c.ended_at, score=games.c.score, played_out=PLAYED_OUT)
)
_NAME = insertion(members, update=["name"])
_HIDE = insertion(members, update=["hidden"])
_HIDDEN = Statement(
    select(members.c.user_id, members.c.name)
    .where(members.c.server_id == bindparam("server_id"), members.c.hidden == bindparam("hidden"))
    .order_by(members.c.name)
)


async def enter(session: Session, game_id: int, server_id: int) -> None:
    """Make a stored game count in a server, finished or not."""
    await session.run(_ENTER, game=game_id, server=server_id)


async def copy_result(session: Session, game_id: int) -> None:
    await session.run(_COPY_RESULT, game=game_id)


async def name_member(session: Session, server_id: int, user_id: int, name: str) -> None:
    await session.run(_NAME, server_id=server_id, user_id=user_id, name=name, hidden=False)


async def set_hidden(session: Session, server_id: int, user_id: int, name: str, hidden: bool) -> None:
    await session.run(_HIDE, server_id=server_id, user_id=user_id, name=name, hidden=hidden)


async def hidden(session: Session, server_id: int) -> dict[int, str]:
    """The names of the players who are left out of a server's rankings, by their IDs."""
    return {row.user_id: row.name for row in await session.run(_HIDDEN, server_id=server_id, hidden=True)}
