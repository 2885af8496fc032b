"""Looks after what a restore needs: the record of deletions, the count of progress, and on SQLite the daily backup."""

import asyncio
import logging
from datetime import timedelta
from pathlib import Path
from typing import Self

from bot.core.erasure import Erasure, Retention
from bot.core.services import Services
from bot.hosting.progress import Progress
from bot.hosting.settings.database import wiped
from data import UnusableDatabase, facts
from data.upkeep.backup import explaining_files
from data.upkeep.deletions import Deletions, new_receipt, receipts_in
from data.upkeep.rotation import FOLDER, Rotation

log = logging.getLogger(__name__)

_PAUSE_SECONDS = 3600


class Backups:
    """Looks after backups. PostgreSQL has no `rotation`, and there `keep` is how many days the host's backups last."""

    def __init__(self, services: Services, keep: int, rotation: Rotation | None, fingerprint: str) -> None:
        self._services = services
        self.keep, self.rotation = keep, rotation
        self.failures = 0
        # A restored PostgreSQL often has a new address, so its files are named by its fingerprint.
        beside = rotation.database if rotation else Path(FOLDER, f"postgresql-{fingerprint}")
        self._deletions = rotation.deletions if rotation else Deletions(beside.parent, beside.name)
        self.progress = Progress(services, beside, fingerprint)
        # SQLite's backups are in the same folder as the record, so a wiped disk loses both together.
        services.provide(Erasure(services, self._deletions, Retention(keep, bool(rotation) or not wiped(beside))))

    @classmethod
    async def open(cls, services: Services, keep: int, rotation: Rotation | None) -> Self:
        """Start recording deletions, and make up for any restore by another tool. Call this before serving a click."""
        self = cls(services, keep, rotation, await facts.fingerprint(services.database))
        await self.progress.advance()
        await self._repeat_deletions()
        return self

    async def _repeat_deletions(self) -> list[str]:
        """Repeat the recorded deletions that the database lacks, and return the receipts of all on record."""
        with explaining_files(f"Cannot read {self._deletions.folder}", "Let this user read the files in it."):
            recorded = self._deletions.read()
        if repeated := await self._services[Erasure].repeat(recorded):
            log.info("The database is older than the record of deletions. Deletions made again: %d.", repeated)
        return list(recorded)

    def _forget_deletions(self, receipts: list[str]) -> None:
        """Keep a player's ID only while a backup from before their deletion may exist."""
        if self.rotation:
            outlived = set(receipts).intersection(*map(receipts_in, self.rotation.restorable()))
        else:
            oldest = new_receipt(self._services.clock() - timedelta(days=self.keep, hours=1))
            outlived = {receipt for receipt in receipts if receipt < oldest}
        for receipt in outlived:
            self._deletions.forget(receipt)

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
        receipts = await self._repeat_deletions()
        if self.rotation:
            await self._back_up_if_due(self.rotation)
        # This comes after the backup, so that the backup is known to be older than the database.
        await self.progress.advance()
        if receipts:
            await asyncio.to_thread(self._forget_deletions, receipts)
        await asyncio.to_thread(self._deletions.save)

    async def tend_hourly(self) -> None:
        """Look after the folder each hour. This is not a stored timer, because each process has its own folder."""
        while True:
            try:
                await self.tend()
            except Exception:
                log.exception("Could not look after the backups, and will try again in an hour.")
            await asyncio.sleep(_PAUSE_SECONDS)
