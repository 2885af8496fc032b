"""Reviews finished games while the coach is idle."""

from datetime import datetime

from bot.scheduling.source import Source
from data import reviews


class Backlog(Source):
    name = reviews.BACKLOG
    housekeeping = True

    async def next_due(self) -> datetime | None:
        return await self.services.reviewing.accuracies.backlog_due()

    async def run_due(self) -> None:
        await self.services.reviewing.accuracies.review_next()
