"""What a server's admins set."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from bot.services.actor import Actor, Clock
from bot.services.refusals import Reason, Refusal
from bot.services.schedule import rescheduled
from bot.services.typed_dates import read_minute
from bot.services.zones import find_zones, is_zone
from data import Database, entries, servers
from data.servers import Server


@dataclass(frozen=True, slots=True)
class Panel:
    server: Server
    hidden: dict[int, str]
    now: datetime
    zones: tuple[str, ...] = ()
    """The zones to choose from, after a search that found several."""


def _managed(actor: Actor) -> int:
    server_id = actor.server()
    if not actor.manages_server:
        raise Refusal(Reason.NOT_ADMIN)
    return server_id


@dataclass(frozen=True)
class Admin:
    """Every method that takes an actor to change something checks Manage Server afresh."""

    database: Database
    clock: Clock

    async def server(self, actor: Actor) -> Server:
        return await servers.get(self.database.reads, actor.server_id)

    async def barred_from_public(self, actor: Actor) -> tuple[int, ...]:
        """The channels where public games are allowed, if the actor's is not one of them."""
        allowed = (await self.server(actor)).public_channels
        return () if actor.channel_id in allowed or actor.parent_id in allowed else allowed

    async def panel(self, actor: Actor) -> Panel:
        hidden = await entries.hidden(self.database.reads, _managed(actor))
        return Panel(await self.server(actor), hidden, self.clock())

    async def _change(self, actor: Actor, change: Callable[[Server], Server]) -> Panel:
        async with self.database.transaction(_managed(actor)) as session:
            await servers.put(session, change(await servers.get(session, actor.server_id)))
        return await self.panel(actor)

    async def set(self, actor: Actor, **values: Any) -> Panel:
        return await self._change(actor, lambda server: replace(server, **values))

    async def set_post(self, actor: Actor, **values: Any) -> Panel:
        """Change something that moves the daily post."""
        now = self.clock()
        return await self._change(actor, lambda server: rescheduled(replace(server, post_fault=None, **values), now))

    async def set_zone(self, actor: Actor, text: str) -> Panel:
        _managed(actor)
        zones = [text] if is_zone(text) else find_zones(text, self.clock())
        if not zones:
            raise Refusal(Reason.UNKNOWN_ZONE, typed=text)
        if len(zones) > 1:
            return replace(await self.panel(actor), zones=tuple(zones))
        return await self.set_post(actor, zone=zones[0])

    async def set_post_time(self, actor: Actor, text: str) -> Panel:
        _managed(actor)
        minute = read_minute(text)
        if minute is None:
            raise Refusal(Reason.UNREADABLE_TIME, typed=text)
        return await self.set_post(actor, post_minute=minute)

    async def end_season(self, actor: Actor, season: int) -> Panel:
        """Naming the season that ends makes a double click start only one."""
        now = self.clock()
        return await self._change(
            actor, lambda s: replace(s, season=season + 1, season_started_at=now) if s.season == season else s
        )

    async def set_hidden(self, actor: Actor, user_id: int, name: str, hidden: bool) -> Panel:
        if hidden or user_id in await entries.hidden(self.database.reads, _managed(actor)):
            await entries.set_hidden(self.database.writes, _managed(actor), user_id, name, hidden)
        return await self.panel(actor)
