"""Lets several copies of the bot run side by side, as in a rolling deployment, and answer each interaction once.

Discord sends an interaction to every copy that is connected for its server. Only the copy that claims it in the
database acts on it.
"""

import asyncio

from data import Database, DatabaseFault, claims
from data.upkeep.checkup import formats

# The time in one of Discord's IDs is in milliseconds, above 22 other bits.
_ID_MINUTE = 60_000 << 22
_KEPT_FOR = 15 * _ID_MINUTE
"""How long a claim is kept. Discord takes no answer to an older interaction."""
_HEAD_START_SECONDS = 0.5


class Handover:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._tidied_at = 0

    async def claim(self, interaction_id: int) -> bool:
        """Whether this copy answers an interaction. Without the database it cannot know, and raises the fault."""
        if not self._database.shared:
            return True
        try:
            if interaction_id > self._tidied_at + _ID_MINUTE:
                self._tidied_at = interaction_id
                await claims.forget_before(self._database.writes, interaction_id - _KEPT_FOR)
            return await claims.take(self._database.writes, interaction_id, formats()[-1])
        except DatabaseFault:
            # Discord takes only the first answer, and that of a copy which can reach the database beats an apology.
            await self.step_back()
            raise

    async def step_back(self) -> None:
        """Give any other copy the time to claim an interaction first."""
        if self._database.shared:
            await asyncio.sleep(_HEAD_START_SECONDS)
