"""The venue that an actor is in: its settings, its date, and where games may be public."""

from bot.core import calendar
from bot.core.actor import Actor
from bot.core.services import Service
from data import Session, servers
from data.rankings import calendars
from data.servers import Server


def allows_public(server: Server, actor: Actor) -> bool:
    """Whether the bot may post in the actor's channel for them."""
    allowed = server.public_channels
    return actor.may_write and (not allowed or actor.channel_id in allowed or actor.parent_id in allowed)


async def settings_for(session: Session, actor: Actor) -> Server:
    """The settings of the actor's server. In a DM or a group they are the defaults, with the player's own zone."""
    if actor.server_id:
        return await servers.get(session, actor.server_id)
    return Server(0, (await calendars.of_player(session, actor.user_id)).zone)


class Venues(Service):
    async def server(self, actor: Actor) -> Server:
        return await settings_for(self.database.reads, actor)

    async def today(self, actor: Actor) -> int:
        return calendar.today_in(await self.server(actor), self.clock())
