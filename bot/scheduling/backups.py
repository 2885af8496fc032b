"""The daily backup of a SQLite database. The folder of backups says when the next is due."""

import logging
from datetime import datetime, timedelta
from typing import NamedTuple

import discord

from bot.scheduling.pace import Pace
from bot.scheduling.source import Source
from bot.services.all import Services
from data import Session, UnusableDatabase, facts
from data.upkeep.rotation import Rotation

log = logging.getLogger(__name__)

_EVERY = timedelta(days=1)
_AFTER_A_FAILURE = timedelta(hours=1)
_FAILURE = "last failed backup"


class Failure(NamedTuple):
    when: datetime
    reason: str


async def last_failure(session: Session) -> Failure | None:
    """For the doctor, which is another process. A later backup makes it a thing of the past."""
    when, _, reason = (await facts.get(session, _FAILURE) or "").partition(" ")
    return Failure(datetime.fromisoformat(when), reason) if when else None


class Backups(Source):
    name = "backups"
    housekeeping = True

    def __init__(self, client: discord.Client, services: Services, pace: Pace, rotation: Rotation) -> None:
        super().__init__(client, services, pace)
        self.rotation = rotation
        self.failures = 0
        self._failed_at: datetime | None = None

    async def next_due(self) -> datetime:
        now = self.services.clock()
        if self._failed_at:
            return self._failed_at + _AFTER_A_FAILURE
        latest = self.rotation.latest(now)
        return latest.made + _EVERY if latest else now

    async def run_due(self) -> None:
        now = self.services.clock()
        try:
            path = await self.rotation.make(now)
        except UnusableDatabase as error:
            self.failures += 1
            self._failed_at = now
            log.error("The backup failed, and is tried again in an hour. %s", error)
            await facts.put(
                self.services.database.writes, _FAILURE, f"{now.replace(microsecond=0).isoformat()} {error}"
            )
        else:
            self._failed_at = None
            log.info("Backed the database up to %s.", path)
