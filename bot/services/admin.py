"""What a server's admins set."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from bot.services.refusals import Reason, Refusal
from bot.services.schedule import rescheduled
from bot.services.seat import Clock, Seat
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


def _managed(seat: Seat) -> int:
    server_id = seat.server()
    if not seat.manages_server:
        raise Refusal(Reason.NOT_ADMIN)
    return server_id


@dataclass(frozen=True)
class Admin:
    """Every method that takes a seat to change something checks Manage Server afresh."""

    database: Database
    clock: Clock

    async def server(self, seat: Seat) -> Server:
        return await servers.get(self.database.reads, seat.server_id)

    async def barred_from_public(self, seat: Seat) -> tuple[int, ...]:
        """The channels where public games are allowed, if the seat's is not one of them."""
        allowed = (await self.server(seat)).public_channels
        return () if seat.channel_id in allowed or seat.parent_id in allowed else allowed

    async def panel(self, seat: Seat) -> Panel:
        hidden = await entries.hidden(self.database.reads, _managed(seat))
        return Panel(await self.server(seat), hidden, self.clock())

    async def _change(self, seat: Seat, change: Callable[[Server], Server]) -> Panel:
        async with self.database.transaction(_managed(seat)) as session:
            await servers.put(session, change(await servers.get(session, seat.server_id)))
        return await self.panel(seat)

    async def set(self, seat: Seat, **values: Any) -> Panel:
        return await self._change(seat, lambda server: replace(server, **values))

    async def set_post(self, seat: Seat, **values: Any) -> Panel:
        """Change something that moves the daily post."""
        now = self.clock()
        return await self._change(seat, lambda server: rescheduled(replace(server, post_fault=None, **values), now))

    async def set_zone(self, seat: Seat, text: str) -> Panel:
        _managed(seat)
        zones = [text] if is_zone(text) else find_zones(text, self.clock())
        if not zones:
            raise Refusal(Reason.UNKNOWN_ZONE, typed=text)
        if len(zones) > 1:
            return replace(await self.panel(seat), zones=tuple(zones))
        return await self.set_post(seat, zone=zones[0])

    async def set_post_time(self, seat: Seat, text: str) -> Panel:
        _managed(seat)
        minute = read_minute(text)
        if minute is None:
            raise Refusal(Reason.UNREADABLE_TIME, typed=text)
        return await self.set_post(seat, post_minute=minute)

    async def end_season(self, seat: Seat, season: int) -> Panel:
        """Naming the season that ends makes a double click start only one."""
        now = self.clock()
        return await self._change(
            seat, lambda s: replace(s, season=season + 1, season_started_at=now) if s.season == season else s
        )

    async def set_hidden(self, seat: Seat, user_id: int, name: str, hidden: bool) -> Panel:
        if hidden or user_id in await entries.hidden(self.database.reads, _managed(seat)):
            await entries.set_hidden(self.database.writes, _managed(seat), user_id, name, hidden)
        return await self.panel(seat)
