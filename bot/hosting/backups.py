"""The daily backup of a SQLite database, and the record of deletions that goes with the backups."""

import asyncio
import logging
from datetime import datetime, timedelta

from bot.core.actor import Actor
from bot.core.scheduler import Job
from bot.core.services import Services
from bot.features import load_features
from bot.features.account.service.accounts import Accounts
from data import Database, Session, UnusableDatabase, facts
from data.timers import Key, Timer
from data.upkeep.deletions import COUNT, count_in
from data.upkeep.rotation import Rotation

log = logging.getLogger(__name__)

_EVERY = timedelta(days=1)
_AFTER_A_FAILURE = timedelta(hours=1)


async def deletions_made(session: Session) -> int:
    return int(await facts.get(session, COUNT) or 0)


async def replay_deletions(database: Database, deletions: dict[int, int], now: datetime) -> int:
    """Carry out the deletions that came after this database was copied. Returns how many those were."""
    load_features()
    accounts, made = Services(database, lambda: now)[Accounts], await deletions_made(database.reads)
    missed = sorted(number for number in deletions if number > made)
    for number in missed:
        await accounts.delete(Actor(deletions[number], "", 0))
        await facts.put(database.writes, COUNT, str(number))
    return len(missed)


class Backups:
    def __init__(self, rotation: Rotation) -> None:
        self.rotation = rotation
        self.failures = 0
        self.job = Job(Timer("backup"), self._make_if_due, at_start=True, background=True)

    async def record_deletion(self, session: Session, user_id: int, _now: datetime) -> None:
        """A listener for `PLAYER_ERASED`. A folder that cannot be written must not keep a player from deleting."""
        number = await deletions_made(session) + 1
        try:
            # After a fresh start, the old database's backups have counted further than this one.
            counts = await asyncio.to_thread(lambda: [count_in(backup) for backup in self.rotation.restorable()])
            number = max(number, max(counts, default=0) + 1)
            if self.rotation.keep or counts:
                await asyncio.to_thread(self.rotation.deletions.add, number, user_id)
        except OSError as error:
            log.error("Cannot record a deletion in %s (%s), so a restore would undo it.", self.rotation.folder, error)
        await facts.put(session, COUNT, str(number))

    async def _make_if_due(self, services: Services, _key: Key) -> datetime:
        now = services.clock()
        if (latest := self.rotation.latest(now)) and latest.made + _EVERY > now:
            return latest.made + _EVERY
        try:
            if self.rotation.keep:
                log.info("Backed the database up to %s.", await self.rotation.make(now))
        except UnusableDatabase as error:
            self.failures += 1
            log.error("The backup failed, and is tried again in an hour. %s", error)
            return now + _AFTER_A_FAILURE
        self.rotation.deletions.keep_only_for(self.rotation.restorable())
        return now + _EVERY
