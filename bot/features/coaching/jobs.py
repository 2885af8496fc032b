"""Reviews finished ranked games while the coach is idle."""

from datetime import datetime

from bot.core.services import Services
from bot.features.coaching.service.accuracy import Accuracies
from data import reviews
from data.backends.session import Session
from data.games import GameRecord
from data.timers import Key


async def queue_review(session: Session, record: GameRecord) -> None:
    if record.kind.ranked:
        await reviews.enqueue(session, record)


async def review_next(services: Services, _key: Key) -> datetime | None:
    return await services[Accuracies].review_next()
