"""The daily backup of a SQLite database. The folder of backups says when the next is due."""

import logging
from datetime import datetime, timedelta
from typing import NamedTuple

from bot.core.scheduler import Job
from bot.core.services import Services
from data import Session, UnusableDatabase, facts
from data.timers import Key, Timer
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


class Backups:
    def __init__(self, rotation: Rotation) -> None:
        self.rotation = rotation
        self.failures = 0
        self.job = Job(Timer("backup"), self._make_if_due, at_start=True, background=True)

    async def _make_if_due(self, services: Services, _key: Key) -> datetime:
        now = services.clock()
        if (latest := self.rotation.latest(now)) and latest.made + _EVERY > now:
            return latest.made + _EVERY
        try:
            path = await self.rotation.make(now)
        except UnusableDatabase as error:
            self.failures += 1
            log.error("The backup failed, and is tried again in an hour. %s", error)
            await facts.put(services.database.writes, _FAILURE, f"{now.replace(microsecond=0).isoformat()} {error}")
            return now + _AFTER_A_FAILURE
        log.info("Backed the database up to %s.", path)
        return now + _EVERY
