"""What a server's admins set."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from enum import auto
from typing import Any

from bot.core import calendar
from bot.core.actor import Actor
from bot.core.events import PLAYER_HIDDEN
from bot.core.refusals import BaseReason, Reason, Refusal
from bot.core.services import Service
from bot.core.typed.times import read_minute
from bot.core.typed.zones import read_zone
from bot.core.venues import allows_public
from bot.features.admin.service import calendar_changes
from bot.features.champions.service import announce_season, final_at
from bot.features.day_table.service import tables
from data import EVERYTHING, Session, day_tables, outbox, servers, timers
from data.champions import ROLE_TIMER
from data.day_tables import POST_TIMER, DayTable
from data.outbox import State, Topic, Urgency
from data.rankings import membership
from data.servers import NOWHERE, Server


class AdminReason(BaseReason):
    PING_EVERYONE = auto()


WELCOME_MESSAGE = Topic("welcome", Urgency.TABLE)


@dataclass(frozen=True, slots=True)
class Panel:
    server: Server
    hidden: dict[int, str]
    now: datetime
    refused_in: int | None
    """The channel in which Discord refused the latest table, if it did."""


@dataclass(frozen=True, slots=True)
class ZoneChange:
    """What changing the server's time zone now would do."""

    zone: str
    today: int
    today_afterwards: int
    day_ends_at: datetime
    """When the daily after `today_afterwards` would open."""


@dataclass(frozen=True, slots=True)
class SeasonEnd:
    """What ending a season now would do."""

    season: int
    first_day: int
    """The first daily of the next season."""
    final_at: datetime | None
    """When the season's last daily closes, if it has not."""
    channel_id: int
    """The channel in which the season's winners are named."""


async def _store(session: Session, before: Server, server: Server, now: datetime) -> None:
    """Store a server's settings, and bring its daily post, its tables and its champion role in line with them."""
    await servers.put(session, replace(server, post_due_at=await tables.next_post(session, server, now)))
    timers.wake(session, POST_TIMER.of(server.id))
    if (server.language, server.zone) != (before.language, before.zone):
        await tables.refresh(session, server.id)
    if server.gives_role or before.gives_role or before.champion_role_id or before.role_refused:
        timers.wake(session, ROLE_TIMER.of(server.id))


async def _season_end(session: Session, server: Server, actor: Actor, now: datetime) -> SeasonEnd:
    first_day = await calendar_changes.next_season_day(session, server, now)
    final = await final_at(session, server, first_day - 1)
    # An admin often types in a staff channel, and the table is where the players look.
    latest = await tables.latest(session, server.id)
    channels = [server.post_channel_id, latest.channel_id if latest and latest.message_id else None]
    here = actor.channel_id if allows_public(server, actor) else server.public_channels[0]
    channel_id = next(filter(None, [*(channels if server.shows_table else ()), here]), actor.channel_id)
    return SeasonEnd(server.season, first_day, final if final > now else None, channel_id)


class Admin(Service):
    """Changes a server's settings. Each method that takes an actor checks their Manage Server permission again."""

    async def panel(self, actor: Actor) -> Panel:
        session = self.database.reads
        server = await servers.get(session, actor.managed_server())
        hidden = await membership.hidden(session, server.id)
        latest = await tables.latest(session, server.id)
        return Panel(
            server, hidden, self.clock(), latest.channel_id if latest and latest.state is State.FORBIDDEN else None
        )

    @asynccontextmanager
    async def _locked(self, server_id: int) -> AsyncIterator[tuple[Session, Server]]:
        async with self.database.transaction(server_id) as session:
            yield session, await servers.get(session, server_id)

    async def set(self, actor: Actor, **values: Any) -> None:
        """Change fields of `Server`."""
        async with self._locked(actor.managed_server()) as (session, server):
            await _store(session, server, replace(server, **values), self.clock())

    async def set_post_channel(self, actor: Actor, channel_id: int | None) -> None:
        """Have the table posted in this channel every day. Today's table moves there at once."""
        async with self._locked(actor.managed_server()) as (session, server):
            now, shown = self.clock(), server.shows_table or channel_id is not None
            if channel_id:
                table = DayTable(server.id, calendar.today_in(server, now), channel_id)
                message = await outbox.get(session, table.key)
                if message is None or message.channel_id != channel_id or tables.never_arrived(message):
                    await tables.add(session, table)
            # No player starts a table that is posted at a set time, so it uses the language of the admin who set it up.
            locale = actor.language if channel_id else server.locale
            await _store(
                session, server, replace(server, post_channel_id=channel_id, shows_table=shown, locale=locale), now
            )

    async def retry_table(self, actor: Actor) -> bool:
        """Post today's table again if it never arrived, and return whether that was so."""
        async with self._locked(actor.managed_server()) as (session, server):
            table = await day_tables.get(session, server.id, calendar.today_in(server, self.clock()))
            if table and tables.never_arrived(await outbox.get(session, table.key)):
                await tables.add(session, table)
                return True
        return False

    async def zone_change(self, actor: Actor, zone: str) -> ZoneChange | None:
        """Work out what a change of zone would do. Returns None if the server is in that zone already."""
        session, now = self.database.reads, self.clock()
        server = await servers.get(session, actor.managed_server())
        if zone == server.zone:
            return None
        day = calendar.today_in(await calendar_changes.in_zone(session, server, zone, now), now)
        return ZoneChange(zone, calendar.today_in(server, now), day, calendar.at(day + 1, zone))

    async def set_zone(self, actor: Actor, name: str) -> None:
        server_id, now = actor.managed_server(), self.clock()
        if (zone := (await read_zone(name, now, actor.language)).exact) is None:
            raise Refusal(Reason.UNKNOWN_ZONE, typed=name)
        async with self.database.transaction(EVERYTHING) as session:
            server = await servers.get(session, server_id)
            moved = await calendar_changes.change_zone(session, server, zone, now)
            await _store(session, server, moved, now)

    async def set_post_time(self, actor: Actor, text: str, language: str) -> None:
        actor.managed_server()
        if (minute := read_minute(text, language)) is None:
            raise Refusal(Reason.UNREADABLE_TIME, typed=text)
        await self.set(actor, post_minute=minute)

    async def set_ping_role(self, actor: Actor, role_id: int | None) -> None:
        # The role that everyone has shares the server's ID.
        if role_id == actor.managed_server():
            raise Refusal(AdminReason.PING_EVERYONE)
        await self.set(actor, ping_role_id=role_id)

    async def season_end(self, actor: Actor) -> SeasonEnd:
        session = self.database.reads
        return await _season_end(session, await servers.get(session, actor.managed_server()), actor, self.clock())

    async def end_season(self, actor: Actor, season: int) -> None:
        """End the season with this number, if it is the present one. So a double click starts only one new season."""
        async with self._locked(actor.managed_server()) as (session, server):
            if server.season == season:
                now = self.clock()
                end = await _season_end(session, server, actor, now)
                await servers.put(session, await calendar_changes.end_season(session, server, now))
                if not actor.guest:
                    await announce_season(session, server.id, season, end.channel_id)

    async def set_hidden(self, actor: Actor, user_id: int, name: str, hidden: bool) -> None:
        server_id = actor.managed_server()
        async with self.database.transaction(EVERYTHING) as session:
            if hidden or user_id in await membership.hidden(session, server_id):
                await membership.set_hidden(session, server_id, user_id, name, hidden)
                await self.services.announce(PLAYER_HIDDEN, session, server_id, user_id)

    async def observe(self, server_id: int, channel_ids: Collection[int], locale: str | None) -> None:
        """Bring a server's settings in line with the channels and the language that it has on Discord."""

        def observed(server: Server) -> Server:
            kept = tuple(channel_id for channel_id in server.public_channels if channel_id in channel_ids)
            if server.public_channels and not kept:
                kept = NOWHERE
            return replace(server, public_channels=kept, locale=locale or server.locale)

        if observed(known := await servers.get(self.database.reads, server_id)) != known:
            async with self._locked(server_id) as (session, server):
                await servers.put(session, observed(server))

    async def bot_joined(self, server_id: int, channel_ids: list[int]) -> None:
        """Post the welcome in the first allowed one of these channels, and resume a server's earlier settings."""
        async with self._locked(server_id) as (session, server):
            allowed = [each for each in channel_ids if each in server.public_channels or not server.public_channels]
            if allowed:
                await outbox.post(session, WELCOME_MESSAGE.of(server_id), allowed[0])
            if server != Server(server_id):
                await _store(session, server, server, self.clock())
