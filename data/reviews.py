"""The coach's reviews of finished games, their accuracies, and the backlog of games that have none yet."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import BigInteger, Column, Index, Integer, Table, Text, bindparam, delete, select

from data import timers
from data.backends.session import Session
from data.backends.statement import Statement, insertion
from data.columns import Moment, game_key, metadata
from data.games import RANKED, GameRecord, games
from data.timers import Timer

BACKLOG = Timer("review backlog")
"""One timer for the whole backlog, so one process at a time works on it."""


class Accuracy(NamedTuple):
    accuracy: int
    moves: int
    """The number of moves in the whole game."""
    weights: str


reviews = Table("reviews", metadata, game_key(), Column("review", Text, nullable=False))

# Figures worked out from each review, so that a list of games need not read whole reviews.
accuracies = Table(
    "accuracies",
    metadata,
    game_key(),
    Column("accuracy", Integer, nullable=False),
    Column("moves", Integer, nullable=False),
    Column("weights", Text, nullable=False),
)

review_backlog = Table(
    "review_backlog",
    metadata,
    game_key(),
    Column("queued_at", Moment, nullable=False),
    Index("review_backlog_by_age", "queued_at"),
)

_GAME = bindparam("game_id", type_=BigInteger)
_GET = Statement(select(reviews.c.review).where(reviews.c.game_id == _GAME))
_PUT = insertion(reviews, update=["review"])
_PUT_ACCURACY = insertion(accuracies, update=Accuracy._fields)

_waiting = review_backlog.c
_ENQUEUE = insertion(review_backlog, update=["queued_at"])
_DEQUEUE = Statement(delete(review_backlog).where(_waiting.game_id == _GAME))
_DROP_OLD = Statement(delete(review_backlog).where(_waiting.queued_at < bindparam("oldest")))
_NEWEST = Statement(select(_waiting.game_id).order_by(_waiting.queued_at.desc()).limit(1))

_LATEST_RANKED = (
    select(games.c.id, games.c.ended_at)
    .where(games.c.user_id == bindparam("user_id"), games.c.ended_at.is_not(None), RANKED)
    .order_by(games.c.ended_at.desc())
    .limit(bindparam("count"))
    .subquery()
)
_ACCURACIES = Statement(
    select(accuracies)
    .join(_LATEST_RANKED, _LATEST_RANKED.c.id == accuracies.c.game_id)
    .order_by(_LATEST_RANKED.c.ended_at),
    into=Accuracy,
)


async def get(session: Session, game_id: int) -> str | None:
    review: str | None = await session.value(_GET, game_id=game_id)
    return review


async def add(session: Session, game_id: int, review: str, accuracy: Accuracy | None = None) -> None:
    """Store a review, in place of any that the game had."""
    await session.run(_PUT, game_id=game_id, review=review)
    if accuracy:
        await session.run(_PUT_ACCURACY, game_id=game_id, **accuracy._asdict())
    await dequeue(session, game_id)


async def enqueue(session: Session, record: GameRecord, now: datetime | None = None) -> None:
    """Put a finished game that has moves in the backlog. It is dated `now`, or by default at its end."""
    if record.moves:
        await session.run(_ENQUEUE, game_id=record.id, queued_at=now or record.ended_at)
        timers.wake(session, BACKLOG.of())


async def dequeue(session: Session, game_id: int) -> None:
    await session.run(_DEQUEUE, game_id=game_id)


async def newest_waiting(session: Session) -> int | None:
    game_id: int | None = await session.value(_NEWEST)
    return game_id


async def drop_waiting_before(session: Session, oldest: datetime) -> None:
    await session.run(_DROP_OLD, oldest=oldest)


async def latest_accuracies(session: Session, user_id: int, games_back: int) -> list[Accuracy]:
    """The accuracies of a player's latest ranked games, oldest first. Games without one are left out."""
    return list(await session.run(_ACCURACIES, user_id=user_id, count=games_back))
