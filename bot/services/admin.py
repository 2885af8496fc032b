"""What a server's admins set."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from bot.services import calendar, calendar_changes, race_rounds, tables
from bot.services.actor import Actor, Clock
from bot.services.champions import final_at
from bot.services.refusals import Reason, Refusal
from bot.services.typed import Reading
from bot.services.typed_dates import read_minute
from bot.services.zones import read_zone
from data import Database, Session, day_tables, entries, messages, post_timers, races, servers, votes
from data.day_tables import WELCOME_MESSAGE, DayTable
from data.messages import Urgency
from data.post_timers import Job
from data.servers import PostFault, Server
from data.votes import VOTE_MESSAGE

_GAME_NIGHTS_REWRITTEN = 5
"""A hide takes a name out of this many races, and as many vote games."""


@dataclass(frozen=True, slots=True)
class Panel:
    server: Server
    hidden: dict[int, str]
    now: datetime
    fault: tuple[PostFault, int] | None
    """What went wrong with the latest table, and in which channel."""


@dataclass(frozen=True, slots=True)
class SeasonEnd:
    """What ending a season now would do."""

    season: int
    first_day: int
    """Of the next season."""
    final_at: datetime | None
    """When the season's last daily closes, if it has not."""
    channel_id: int
    """Where its winners are named."""


def _managed(actor: Actor) -> int:
    server_id = actor.server()
    if not actor.manages_server:
        raise Refusal(Reason.NOT_ADMIN)
    return server_id


async def _put_and_reschedule(session: Session, server: Server, now: datetime) -> None:
    await servers.put(session, tables.rescheduled(server, now))
    await post_timers.wake(session, server.id, Job.POST)


async def _season_end(session: Session, server: Server, actor: Actor, now: datetime) -> SeasonEnd:
    first_day = await calendar_changes.next_season_day(session, server, now)
    final = await final_at(session, server, first_day - 1)
    here = actor.channel_id if tables.allows_public(server, actor) else server.public_channels[0]
    channel_id = server.post_channel_id if tables.wants_post(server) else None
    return SeasonEnd(server.season, first_day, final if final > now else None, channel_id or here)


@dataclass(frozen=True)
class Admin:
    """Every method that takes an actor to change something checks Manage Server afresh."""

    database: Database
    clock: Clock

    async def server(self, actor: Actor) -> Server:
        return await servers.get(self.database.reads, actor.server_id)

    async def barred_from_public(self, actor: Actor) -> tuple[int, ...]:
        """The channels where public games are allowed, if the actor's is not one of them."""
        server = await self.server(actor)
        return () if tables.allows_public(server, actor) else server.public_channels

    async def panel(self, actor: Actor) -> Panel:
        session = self.database.reads
        server = await servers.get(session, _managed(actor))
        hidden = await entries.hidden(session, server.id)
        return Panel(server, hidden, self.clock(), await tables.latest_fault(session, server))

    @asynccontextmanager
    async def _locked(self, server_id: int) -> AsyncIterator[tuple[Session, Server]]:
        async with self.database.transaction(server_id) as session:
            yield session, await servers.get(session, server_id)

    async def set(self, actor: Actor, **values: Any) -> None:
        """Change something that moves no timer."""
        async with self._locked(_managed(actor)) as (session, server):
            await servers.put(session, changed := replace(server, **values))
            if changed.language != server.language:
                await tables.refresh(session, server.id)

    async def show_table(self, actor: Actor, shown: bool) -> None:
        async with self._locked(_managed(actor)) as (session, server):
            await _put_and_reschedule(session, replace(server, shows_table=shown), self.clock())

    async def set_post_channel(self, actor: Actor, channel_id: int | None) -> None:
        """Today's table goes there at once, and leaves any other channel."""
        async with self._locked(_managed(actor)) as (session, server):
            now = self.clock()
            server = replace(server, post_channel_id=channel_id, post_fault=None)
            if channel_id:
                server = replace(server, shows_table=True)
                table = DayTable(server.id, calendar.today_in(server, now), channel_id)
                message = await messages.get(session, table.key)
                if message is None or message.channel_id != channel_id or tables.never_arrived(message):
                    server = await tables.add(session, server, table)
            await _put_and_reschedule(session, server, now)

    async def retry_table(self, actor: Actor) -> None:
        """Post today's table again if it never arrived."""
        async with self._locked(_managed(actor)) as (session, server):
            table = (await day_tables.of_server(session, server.id)).get(calendar.today_in(server, self.clock()))
            if table and tables.never_arrived(await messages.get(session, table.key)):
                await servers.put(session, await tables.add(session, server, table))

    async def set_zone(self, actor: Actor, text: str) -> Reading[str]:
        """Only an exact name is saved."""
        server_id, now = _managed(actor), self.clock()
        reading = read_zone(text, now)
        if reading.exact is None:
            return reading
        async with self._locked(server_id) as (session, server):
            server = await calendar_changes.change_zone(session, server, reading.exact, now)
            await _put_and_reschedule(session, server, now)
            await tables.refresh(session, server_id)
            await post_timers.wake(session, server_id, Job.ROLE)
        return reading

    async def set_post_time(self, actor: Actor, text: str) -> None:
        server_id, minute = _managed(actor), read_minute(text)
        if minute is None:
            raise Refusal(Reason.UNREADABLE_TIME, typed=text)
        async with self._locked(server_id) as (session, server):
            await _put_and_reschedule(session, replace(server, post_minute=minute), self.clock())

    async def set_champion_role(self, actor: Actor, role_id: int | None) -> None:
        async with self._locked(_managed(actor)) as (session, server):
            await servers.put(session, replace(server, champion_role_id=role_id, role_fault=None))
            await post_timers.wake(session, server.id, Job.ROLE)

    async def retry_role(self, actor: Actor) -> None:
        await post_timers.wake(self.database.writes, _managed(actor), Job.ROLE)

    async def season_end(self, actor: Actor) -> SeasonEnd:
        session = self.database.reads
        return await _season_end(session, await servers.get(session, _managed(actor)), actor, self.clock())

    async def end_season(self, actor: Actor, season: int) -> None:
        """Naming the season that ends makes a double click start only one."""
        async with self._locked(_managed(actor)) as (session, server):
            if server.season == season:
                now = self.clock()
                end = await _season_end(session, server, actor, now)
                await servers.put(session, await calendar_changes.end_season(session, server, now))
                if not actor.guest:
                    await post_timers.wake(session, server.id, Job.SEASON, season, end.channel_id)

    async def set_hidden(self, actor: Actor, user_id: int, name: str, hidden: bool) -> None:
        server_id, reads = _managed(actor), self.database.reads
        raced = await races.latest_with(reads, server_id, user_id, _GAME_NIGHTS_REWRITTEN)
        voted = await votes.latest_ended(reads, server_id, user_id, _GAME_NIGHTS_REWRITTEN)
        async with self.database.transaction(server_id, user_id, *raced, *voted) as session:
            if hidden or user_id in await entries.hidden(session, server_id):
                await entries.set_hidden(session, server_id, user_id, name, hidden)
                await tables.refresh(session, server_id)
                await tables.outdate_seasons(session, user_id)
                for race_id in raced:
                    # Read under its lock, because each round moves a race to a new message.
                    if race := await races.get(session, race_id):
                        await race_rounds.outdate_earlier(session, race)
                        await messages.outdate(session, race.key)
                for game_id in sorted(voted):
                    await messages.outdate(session, VOTE_MESSAGE.of(game_id))
                await post_timers.wake(session, server_id, Job.ROLE)

    async def observe(self, server_id: int, channel_ids: Collection[int], locale: str) -> None:
        """Bring a server's settings in line with the channels and the language that it has on Discord."""

        def observed(server: Server) -> Server:
            kept = tuple(channel_id for channel_id in server.public_channels if channel_id in channel_ids)
            if server.post_channel_id and server.post_channel_id not in channel_ids:
                server = replace(server, post_fault=PostFault.CHANNEL_GONE, post_due_at=None)
            # English is the default, and most servers then need no row.
            unsaid = server.locale is None and locale.startswith("en")
            return replace(server, public_channels=kept, locale=None if unsaid else locale)

        if observed(known := await servers.get(self.database.reads, server_id)) != known:
            async with self._locked(server_id) as (session, server):
                await servers.put(session, observed(server))

    async def bot_joined(self, server_id: int, channel_ids: list[int]) -> None:
        """`channel_ids` are those that the bot may post in, best first."""
        async with self._locked(server_id) as (session, server):
            allowed = [
                channel for channel in channel_ids if channel in server.public_channels or not server.public_channels
            ]
            if allowed:
                await messages.post(session, WELCOME_MESSAGE.of(server_id), allowed[0], Urgency.POST)
            if server.post_channel_id:
                await _put_and_reschedule(session, server, self.clock())
            if server.champion_role_id:
                await post_timers.wake(session, server_id, Job.ROLE)

    async def bot_left(self, server_id: int) -> None:
        async with self._locked(server_id) as (session, server):
            if server.post_due_at:
                await servers.put(session, replace(server, post_due_at=None))
