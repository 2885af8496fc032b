"""Looks after the folder of backups: the record of deletions in it, and on SQLite the daily backup."""

import asyncio
import logging
from datetime import timedelta
from hashlib import sha256
from pathlib import Path
from typing import Self

from bot.core.services import Services
from bot.features.account.service.accounts import Accounts
from bot.features.daily.service import Dailies
from data import UnusableDatabase
from data.upkeep.backup import explaining_files
from data.upkeep.deletions import Deletions, marks_in, new_mark
from data.upkeep.rotation import FOLDER, Rotation

log = logging.getLogger(__name__)

_PAUSE_SECONDS = 3600


class Backups:
    """Without a rotation the database is PostgreSQL, and `keep` is the days for which the host's own backups last."""

    def __init__(self, services: Services, deletions: Deletions, keep: int, rotation: Rotation | None) -> None:
        self._services, self._deletions = services, deletions
        self.keep, self.rotation = keep, rotation
        self.failures = 0
        services[Accounts].record = self._record

    @classmethod
    async def open(cls, services: Services, keep: int, rotation: Rotation | None) -> Self:
        """Call this before any click is served, since it mends what a restore has undone."""
        # A restored PostgreSQL often has a new address. Its secret stays the same, and no other bot's database has it.
        name = f"postgresql-{sha256((await services[Dailies].secret()).encode()).hexdigest()[:12]}"
        self = cls(services, rotation.deletions if rotation else Deletions(Path(FOLDER), name), keep, rotation)
        await self._repeat_deletions()
        return self

    def _record(self, mark: str, user_id: int) -> None:
        """A folder that cannot be written must not keep a player from deleting."""
        try:
            if self.keep or (self.rotation and self.rotation.restorable()):
                self._deletions.add(mark, user_id)
        except OSError as error:
            log.error("Cannot record a deletion in %s (%s), so a restore would undo it.", self._deletions.folder, error)

    async def _repeat_deletions(self) -> list[str]:
        """Returns the marks on record, all of which the database now has."""
        with explaining_files(f"Cannot read {self._deletions.folder}", "Let this user read the files in it."):
            recorded = self._deletions.read()
        if repeated := await self._services[Accounts].repeat(recorded):
            log.info("The database is older than the record of deletions. Deletions made again: %d.", repeated)
        return list(recorded)

    def _forget_deletions(self, marks: list[str]) -> None:
        """Keep a player's ID only while a backup from before their deletion may exist."""
        if self.rotation:
            outlived = set(marks).intersection(*map(marks_in, self.rotation.restorable()))
        else:
            oldest = new_mark(self._services.clock() - timedelta(days=self.keep, hours=1))
            outlived = {mark for mark in marks if mark < oldest}
        for mark in outlived:
            self._deletions.forget(mark)

    async def _back_up_if_due(self, rotation: Rotation) -> None:
        now = self._services.clock()
        if self.keep and ((latest := rotation.latest(now)) is None or latest.made + timedelta(days=1) <= now):
            try:
                log.info("Backed the database up to %s.", await rotation.make(now))
            except UnusableDatabase as error:
                self.failures += 1
                log.error("The backup failed, and is tried again in an hour. %s", error)

    async def tend(self) -> None:
        # PostgreSQL can be restored under a running bot.
        marks = await self._repeat_deletions()
        if self.rotation:
            await self._back_up_if_due(self.rotation)
        if marks:
            await asyncio.to_thread(self._forget_deletions, marks)

    async def tend_hourly(self) -> None:
        """This is no timer in the database, because each process has a folder of its own to look after."""
        while True:
            try:
                await self.tend()
            except Exception:
                log.exception("Could not look after the backups, and will try again in an hour.")
            await asyncio.sleep(_PAUSE_SECONDS)
