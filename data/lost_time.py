"""The queries behind a restore's rules, which `bot.core.restores` applies."""

from datetime import datetime

from sqlalchemy import bindparam, func, select, union_all

from data.backends.session import Session
from data.backends.statement import Statement
from data.columns import Moment
from data.games import GameRecord, games
from data.timers import timers

_NOW = bindparam("now", type_=Moment)
_TIMES = (games.c.started_at, games.c.ended_at, timers.c.set_at)
_LATEST = Statement(union_all(*(select(func.max(time).label("at")).where(time <= _NOW) for time in _TIMES)))
_UNFINISHED = Statement(select(games).where(games.c.result.is_(None)).order_by(games.c.started_at), into=GameRecord)


async def start(session: Session, now: datetime) -> datetime:
    """The time of the last thing that the database holds. A file's own date would not survive copying."""
    return max(filter(None, (row.at for row in await session.run(_LATEST, now=now))), default=now)


async def unfinished_games(session: Session) -> list[GameRecord]:
    """Every game that is going on, the oldest first."""
    return list(await session.run(_UNFINISHED))
