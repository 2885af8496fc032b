"""Looks up champions among a server's members, and passes their role on."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta

import discord

from bot.interaction.delivery import UNDELIVERED, why_undelivered
from bot.interaction.permissions import moderates
from bot.scheduling.pace import Pace
from bot.services.all import Services
from bot.services.champions import reigning_month
from data import champions, servers
from data.champions import Holder
from data.messages import Urgency
from data.periods import Span
from data.servers import RoleFault, Server

log = logging.getLogger(__name__)

_REQUEST_SECONDS = 15
_AFTER_SILENCE, _AFTER_REFUSAL = timedelta(minutes=5), timedelta(hours=6)
_UNKNOWN_MEMBER, _UNKNOWN_USER, _NO_ACCESS = 10007, 10013, 50001
_REASON = "Foursquare’s champion of the month"


@dataclass
class Roster:
    """One server's members, asked for one at a time and by ID, since the server may be on another process's shard."""

    client: discord.Client
    pace: Pace
    server_id: int
    _roles: dict[int, set[int] | None] = field(default_factory=dict)
    _silent: bool = False

    @asynccontextmanager
    async def _request(self) -> AsyncIterator[None]:
        await self.pace.turn(Urgency.POST)
        async with asyncio.timeout(_REQUEST_SECONDS):
            yield

    async def roles_of(self, user_id: int) -> set[int] | None:
        """None for someone who has left."""
        if user_id not in self._roles:
            try:
                async with self._request():
                    member = await self.client.http.get_member(self.server_id, user_id)
                self._roles[user_id] = set(map(int, member["roles"]))
            except discord.NotFound as error:
                if error.code not in (_UNKNOWN_MEMBER, _UNKNOWN_USER):
                    raise
                self._roles[user_id] = None
        return self._roles[user_id]

    async def has(self, user_id: int) -> bool:
        """Only Discord's word that someone has left costs them a title. After a failure it is asked no more."""
        try:
            return self._silent or await self.roles_of(user_id) is not None
        except UNDELIVERED as error:
            log.warning("Could not look up a member of server %d (%s).", self.server_id, why_undelivered(error))
            self._silent = True
            return True

    async def unfit(self, role_id: int) -> RoleFault | None:
        """Why a role must not be handed out. A server of another shard, or one not heard of yet, is asked for."""
        guild = self.client.get_guild(self.server_id)
        channels = guild.channels if guild else []
        if guild is None or guild.unavailable:
            async with self._request():
                guild = await self.client.fetch_guild(self.server_id, with_counts=False)
            async with self._request():
                channels = await guild.fetch_channels()
        if (role := guild.get_role(role_id)) is None:
            return RoleFault.GONE
        return RoleFault.POWERFUL if moderates(role, channels) else None

    async def give(self, holder: Holder) -> None:
        async with self._request():
            await self.client.http.add_role(self.server_id, holder.user_id, holder.role_id, reason=_REASON)

    async def take(self, holder: Holder) -> None:
        """A member or a role that is gone needs nothing more."""
        with suppress(discord.NotFound):
            async with self._request():
                await self.client.http.remove_role(self.server_id, holder.user_id, holder.role_id, reason=_REASON)


async def _take_back(services: Services, roster: Roster, holder: Holder) -> bool:
    try:
        await roster.take(holder)
    except discord.Forbidden as error:
        if error.code == _NO_ACCESS:
            raise
        # Someone who deleted their data is forgotten even so.
        if not holder.erased:
            return False
    await champions.release(services.database.writes, holder)
    return True


async def _give(services: Services, roster: Roster, holder: Holder, recorded: bool) -> bool:
    roles = await roster.roles_of(holder.user_id)
    if roles is None or holder.role_id in roles:
        return True
    # Recorded first, so that a crash cannot leave a role that is never taken back.
    await champions.hold(services.database.writes, holder)
    try:
        await roster.give(holder)
    except (discord.Forbidden, discord.NotFound) as error:
        if not recorded:
            await champions.release(services.database.writes, holder)
        return isinstance(error, discord.NotFound)
    return True


async def _pass(services: Services, roster: Roster, server: Server, month: Span) -> RoleFault | None:
    fault, wanted = None, set[Holder]()
    if (role_id := server.champion_role_id) and not (fault := await roster.unfit(role_id)):
        title = await services.schedule.champions.crown(server.id, month, roster.has)
        wanted = {Holder(server.id, champion.user_id, role_id) for champion in (title.champions if title else ())}
    held = set(await champions.holders(services.database.reads, server.id))
    done = [await _take_back(services, roster, holder) for holder in held - wanted]
    done += [await _give(services, roster, holder, holder in held) for holder in wanted]
    return fault or (None if all(done) else RoleFault.FORBIDDEN)


async def pass_role(services: Services, roster: Roster) -> datetime | None:
    """Leave the champion role with last month's winners, and take it from everyone else to whom the bot gave it."""
    server = await servers.get(services.database.reads, roster.server_id)
    month, next_month = await reigning_month(services.database.reads, server, services.clock())
    try:
        fault = await _pass(services, roster, server, month)
    except UNDELIVERED as error:
        log.warning("Could not pass on the champion role of server %d (%s).", server.id, why_undelivered(error))
        if not isinstance(error, discord.Forbidden | discord.NotFound):
            return services.clock() + _AFTER_SILENCE
        # The bot is no longer in the server. Joining it again starts this anew.
        for holder in await champions.holders(services.database.reads, server.id):
            if holder.erased:
                await champions.release(services.database.writes, holder)
        return None
    if fault is not server.role_fault:
        await services.schedule.champions.report_role(server, fault)
    if fault in (RoleFault.FORBIDDEN, RoleFault.POWERFUL):
        return min(next_month, services.clock() + _AFTER_REFUSAL)
    return next_month if server.champion_role_id and fault is None else None
