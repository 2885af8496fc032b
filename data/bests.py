"""How a game's score stands among its player's other ranked games."""

from typing import NamedTuple

from sqlalchemy import bindparam, func, select

from data.backends.session import Session
from data.backends.statement import Statement
from data.games import GameRecord, games
from data.history import is_ranked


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


async def around(session: Session, record: GameRecord) -> Bests:
    [bests] = await session.run(_AROUND, user_id=record.user_id, game_id=record.id, ended_at=record.ended_at)
    return bests
