"""A player's right to remove their data."""

from dataclasses import dataclass
from datetime import datetime

from bot.core import calendar
from bot.core.actor import Actor
from bot.core.events import PLAYER_ERASED, player_transaction
from bot.core.preferences import PlayerSettings
from bot.core.services import Service
from data import dailies, players, privacy
from data.rankings import entries


@dataclass(frozen=True, slots=True)
class Remains:
    """What a deletion had to keep."""

    attempt_until: datetime | None
    """When the attempt at a daily that is still open is forgotten."""
    hidden: bool = False
    """Whether a server keeps the ID, to keep the player out of its rankings."""


class Accounts(Service):
    async def has_data(self, actor: Actor) -> bool:
        return await privacy.has_any(self.database.reads, actor.user_id)

    async def delete(self, actor: Actor) -> Remains:
        user_id, now = actor.user_id, self.clock()
        # A save that is under way would otherwise land after the deletion.
        await self.services.sightings.save()
        async with player_transaction(self.database, user_id) as session:
            await PLAYER_ERASED.announce(session, user_id, now)
            await privacy.erase(session, user_id)
            await entries.forget_member(session, user_id)
        self.services.sightings.forget(user_id)
        self.services[PlayerSettings].remember(user_id, players.DEFAULTS)
        return await self._remains(user_id, now)

    async def _remains(self, user_id: int, now: datetime) -> Remains:
        session = self.database.reads
        spent = [day for day in calendar.sealed_days(now) if await dailies.attempt_is_spent(session, user_id, day)]
        return Remains(calendar.unsealed_at(spent[-1]) if spent else None, bool(await entries.hiding(session, user_id)))
