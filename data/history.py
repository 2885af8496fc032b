"""One player's games: their list, and their best scores."""

from sqlalchemy import bindparam, func, select

from data.backends.session import Session
from data.backends.statement import Statement
from data.games import RANKED, GameRecord, games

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
_COUNT_FINISHED = Statement(select(func.count()).where(_OWN, games.c.ended_at.is_not(None)))
UNFINISHED = Statement(
    select(games).where(_OWN, games.c.ended_at.is_(None), games.c.expires_at.is_not(None)).order_by(games.c.expires_at),
    into=GameRecord,
)


async def finished(session: Session, user_id: int, skip: int, count: int) -> list[GameRecord]:
    """A page of a player's finished games, newest first."""
    return list(await session.run(FINISHED, user_id=user_id, skip=skip, count=count))


async def unfinished(session: Session, user_id: int) -> list[GameRecord]:
    """The dailies and duels that a player has going, the most urgent first."""
    return list(await session.run(UNFINISHED, user_id=user_id))


_g = games.c
_BEFORE = _g.ended_at <= bindparam("ended_at")
_AROUND = Statement(
    select(
        func.max(_g.score).filter(_BEFORE).label("before"), func.max(_g.score).filter(~_BEFORE).label("since")
    ).where(_g.user_id == bindparam("user_id"), RANKED, _g.id != bindparam("game_id"))
)


async def bests_around(session: Session, record: GameRecord) -> tuple[int | None, int | None]:
    """A player's highest score before a game, and their highest since. Either is None if they had no win then."""
    [(before, since)] = await session.run(_AROUND, user_id=record.user_id, game_id=record.id, ended_at=record.ended_at)
    return before, since


async def count_finished(session: Session, user_id: int) -> int:
    return int(await session.value(_COUNT_FINISHED, user_id=user_id))
