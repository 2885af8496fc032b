"""The server that an actor is in: its settings, its date, and where games may be public."""

from bot.core import calendar
from bot.core.actor import Actor
from bot.core.services import Service
from data import servers
from data.servers import Server


def allows_public(server: Server, actor: Actor) -> bool:
    """Whether the bot may post in the actor's channel for them."""
    allowed = server.public_channels
    return actor.may_write and (not allowed or actor.channel_id in allowed or actor.parent_id in allowed)


class Venues(Service):
    async def server(self, actor: Actor) -> Server:
        """The server's settings, or the defaults in a DM."""
        return await servers.get(self.database.reads, actor.server_id)

    async def today(self, actor: Actor) -> int:
        return calendar.today_in(await self.server(actor), self.clock())
