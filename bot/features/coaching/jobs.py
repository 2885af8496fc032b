"""Reviews finished ranked games while the coach is idle."""

from datetime import datetime

from bot.core.events import GAME_ENDED
from bot.core.mode import mode_of
from bot.core.scheduler import on_timer
from bot.core.services import Services
from bot.features.coaching.service.accuracy import Accuracies
from data import reviews
from data.backends.session import Session
from data.games import GameRecord
from data.reviews import BACKLOG
from data.timers import Key


@GAME_ENDED.listen
async def queue_review(session: Session, record: GameRecord) -> None:
    if mode_of(record).ranked:
        await reviews.enqueue(session, record)


@on_timer(BACKLOG, background=True)
async def review_next(services: Services, _key: Key) -> datetime | None:
    return await services[Accuracies].review_next()
