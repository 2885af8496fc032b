"""Deletes a player's data when they ask."""

from bot.core.actor import Actor
from bot.core.erasure import Erasure
from bot.core.services import Service
from data import privacy


class Accounts(Service):
    async def has_data(self, actor: Actor) -> bool:
        return await privacy.has_any(self.database.reads, actor.user_id)

    async def delete(self, actor: Actor) -> None:
        await self.services[Erasure].delete(actor.user_id)
