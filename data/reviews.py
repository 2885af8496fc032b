"""The coach's review of a finished game, as the coach wrote it."""

from sqlalchemy import ClauseElement, Text, bindparam, select
from sqlalchemy.engine import Dialect

from data.backends.session import Session
from data.backends.statement import Statement, for_dialect
from data.tables.games import games
from data.tables.reviews import reviews


def _add(dialect: Dialect) -> ClauseElement:
    # Selected from `games`, because the player may have deleted the game while the coach worked.
    game = select(games.c.id, bindparam("text", type_=Text)).where(games.c.id == bindparam("game"))
    return for_dialect(dialect, reviews).from_select(["game_id", "review"], game).on_conflict_do_nothing()


_ADD = Statement(_add)
_GET = Statement(select(reviews.c.review).where(reviews.c.game_id == bindparam("game")))


async def get(session: Session, game_id: int) -> str | None:
    review: str | None = await session.value(_GET, game=game_id)
    return review


async def add(session: Session, game_id: int, review: str) -> None:
    await session.run(_ADD, game=game_id, text=review)
