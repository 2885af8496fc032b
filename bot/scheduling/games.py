"""Ends the games whose time is up, and has the coming dailies ready."""

import logging
from datetime import datetime, timedelta

from bot.scheduling.source import Queue, Source
from bot.services import calendar, lifecycle
from bot.services.due import Due
from bot.services.refusals import Refusal
from data import dailies, games
from data.games import GameRecord

log = logging.getLogger(__name__)

_LOOK_AHEAD_EVERY = timedelta(minutes=10)


class Expiries(Queue[GameRecord]):
    name = games.EXPIRIES

    async def first(self) -> Due[GameRecord] | None:
        record = await games.next_to_expire(self.services.database.reads)
        return Due(record, record.expires_at) if record and record.expires_at else None

    async def handle(self, record: GameRecord) -> None:
        await lifecycle.on_time(self.services.database, record, self.services.clock())


class _Periodic(Source):
    _last: datetime | None = None

    async def next_due(self) -> datetime:
        now = self.services.clock()
        return self._last + _LOOK_AHEAD_EVERY if self._last and self._last <= now else now


class SpentAttempts(_Periodic):
    name = "spent attempts"

    async def run_due(self) -> None:
        now = self.services.clock()
        await dailies.forget_attempts_before(self.services.database.writes, calendar.sealed_days(now).start)
        self._last = now


class ComingDailies(_Periodic):
    name = "coming dailies"
    housekeeping = True

    async def run_due(self) -> None:
        self._last = self.services.clock()
        try:
            await self.services.dailies.prepare()
        except Refusal:
            log.info("The coach is busy, so the next dailies are prepared later.")
