"""A player's right to remove their data."""

import asyncio
from collections.abc import Callable

from bot.core.actor import Actor
from bot.core.events import PLAYER_ERASED
from bot.core.preferences import PlayerSettings
from bot.core.services import Service
from data import EVERYTHING, facts, players, privacy
from data.rankings import membership
from data.upkeep.deletions import new_mark


class Accounts(Service):
    record: Callable[[str, int], None] | None = None
    """Writes a deletion's mark and its player's ID to the host's record of deletions."""

    async def has_data(self, actor: Actor) -> bool:
        return await privacy.has_any(self.database.reads, actor.user_id)

    async def delete(self, actor: Actor) -> None:
        mark = new_mark(self.clock())
        await self._erase(actor.user_id, mark)
        # Only after the commit. A deletion that failed would otherwise be made later, when the player has played on.
        if self.record:
            await asyncio.to_thread(self.record, mark, actor.user_id)

    async def repeat(self, deletions: dict[str, int]) -> int:
        """Make those of these deletions again that a restore has undone. Returns how many they were."""
        repeated = 0
        for mark, user_id in deletions.items():
            if await facts.get(self.database.reads, mark) is None:
                await self._erase(user_id, mark)
                repeated += 1
        return repeated

    async def _erase(self, user_id: int, mark: str) -> None:
        # A save that is under way would otherwise land after the deletion.
        await self.services.sightings.save()
        async with self.database.transaction(EVERYTHING) as session:
            await self.services.announce(PLAYER_ERASED, session, user_id, self.clock())
            await privacy.erase(session, user_id)
            await membership.forget_member(session, user_id)
            await facts.put(session, mark, "")
        self.services.sightings.forget(user_id)
        self.services[PlayerSettings].remember(user_id, players.DEFAULTS)
