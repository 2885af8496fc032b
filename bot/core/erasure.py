"""Removes a player's data, and removes it again after a restore has brought it back."""

import asyncio
import logging
from collections.abc import Mapping
from typing import NamedTuple

from bot.core.events import PLAYER_ERASED
from bot.core.preferences import PlayerSettings
from bot.core.services import Service, Services
from data import facts, players, privacy
from data.rankings import membership
from data.upkeep.deletions import Deletions, new_receipt

log = logging.getLogger(__name__)


class Retention(NamedTuple):
    """What players are told about the host's backups."""

    days: int
    """For how long backups, and the record of deletions beside them, are kept."""
    lasts: bool
    """Whether the record is sure to be kept for that long. It is not on a disk that the host's platform wipes."""


_NO_BACKUPS = Retention(0, lasts=True)


class Erasure(Service):
    """Deletes players' data. A hosted bot gives this service a record of deletions, and the demo gives it none."""

    def __init__(self, services: Services, record: Deletions | None = None, retention: Retention = _NO_BACKUPS) -> None:
        super().__init__(services)
        self._record = record
        self.retention = retention

    async def delete(self, user_id: int) -> None:
        """Delete a player's data. If neither the database nor a backup has any, the deletion is not recorded."""
        reads, record, receipt = self.database.reads, self._record, new_receipt(self.clock())
        stored = await privacy.has_any(reads, user_id) or bool(await membership.servers_of(reads, user_id))
        if not stored and (record is None or not await asyncio.to_thread(record.could_return, user_id)):
            return
        await self._erase(user_id, receipt)
        # The deletion is recorded only after the commit. Otherwise a failed one would be carried out later, by
        # surprise.
        try:
            if record and (self.retention.days or record.backups()):
                await asyncio.to_thread(record.add, receipt, user_id)
        except OSError as error:
            log.error("Cannot record a deletion (%s), so a restore would undo it.", error)

    async def repeat(self, deletions: Mapping[str, int]) -> int:
        """Repeat each of these deletions that a restore has undone, and return how many there were."""
        repeated = 0
        for receipt, user_id in deletions.items():
            if await facts.get(self.database.reads, receipt) is None:
                await self._erase(user_id, receipt)
                repeated += 1
        return repeated

    async def _erase(self, user_id: int, receipt: str) -> None:
        # A save that is under way would otherwise land after the deletion.
        await self.services.sightings.save()
        locks = await privacy.locks(self.database.reads, user_id)
        while True:
            async with self.database.transaction(*locks) as session:
                # The player may have joined something while this waited for its locks.
                if (needed := await privacy.locks(session, user_id)) <= locks:
                    await self.services.announce(PLAYER_ERASED, session, user_id, self.clock())
                    await membership.forget_member(session, user_id)
                    await privacy.erase(session, user_id)
                    await facts.put(session, receipt, "")
                    break
            locks = needed
        self.services.sightings.forget(user_id)
        self.services[PlayerSettings].remember(user_id, players.DEFAULTS)
