"""A player's right to remove their data."""

from bot.core.actor import Actor
from bot.core.events import PLAYER_ERASED
from bot.core.preferences import PlayerSettings
from bot.core.services import Service
from data import EVERYTHING, players, privacy
from data.rankings import membership


class Accounts(Service):
    async def has_data(self, actor: Actor) -> bool:
        return await privacy.has_any(self.database.reads, actor.user_id)

    async def delete(self, actor: Actor) -> None:
        user_id, now = actor.user_id, self.clock()
        # A save that is under way would otherwise land after the deletion.
        await self.services.sightings.save()
        async with self.database.transaction(EVERYTHING) as session:
            await PLAYER_ERASED.announce(session, user_id, now)
            await privacy.erase(session, user_id)
            await membership.forget_member(session, user_id)
        self.services.sightings.forget(user_id)
        self.services[PlayerSettings].remember(user_id, players.DEFAULTS)
