"""Lets two copies of the bot share a shard during a rolling deployment, so that each interaction is answered once.

Discord sends every interaction to both. The copy that first asks for a lease answers all that come in the next two
seconds. An idle bot asks for nothing, and a copy that has died holds its shard for two seconds at most.
"""

import asyncio
import secrets
from collections import defaultdict
from contextlib import suppress
from time import monotonic

import discord

from data import Database, DatabaseFault, shard_leases
from data.shard_leases import Lease

LEASE_SECONDS = 2
# The time in one of Discord's IDs is in milliseconds, above 22 other bits.
_ID_SECOND = 1000 << 22
# These two times together leave room for a deferral within Discord's three seconds.
_ASK_SECONDS, _YIELD_SECONDS = 1.0, 0.5
_GONE_SECONDS = 60
"""How long after its last known lease another copy is taken to have stopped, if the database cannot be asked."""


class Handover:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._copy = secrets.randbits(62) + 1
        self._latest: defaultdict[int, Lease] = defaultdict(lambda: Lease(self._copy, 0, 0))
        self._own: defaultdict[int, range] = defaultdict(lambda: range(0))
        """For each shard, the IDs of this copy's latest lease."""
        self._asking: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._held_until = 0.0
        self._leaving = False

    async def arrive(self) -> None:
        """Wait out the lease of a copy that has just crashed, since nobody would answer what falls within it."""
        now = discord.utils.time_snowflake(discord.utils.utcnow())
        await asyncio.sleep(min((await shard_leases.last_end(self._database.reads) - now) / _ID_SECOND, LEASE_SECONDS))

    async def is_ours(self, interaction_id: int, shard: int, shard_count: int) -> bool:
        """Whether this copy answers an interaction. If the database is silent, the copy that answered last does."""
        if interaction_id >= self._latest[shard].until:
            if self._leaving:
                await asyncio.sleep(_YIELD_SECONDS)
            with suppress(DatabaseFault, TimeoutError):
                async with asyncio.timeout(_ASK_SECONDS), self._asking[shard]:
                    await self._ask(interaction_id, shard, shard_count)
        if interaction_id >= (latest := self._latest[shard]).until:
            return latest.holder == self._copy or interaction_id > latest.until + _GONE_SECONDS * _ID_SECOND
        return interaction_id in self._own[shard]

    async def _ask(self, interaction_id: int, shard: int, shard_count: int) -> None:
        if interaction_id < self._latest[shard].until:
            return
        wanted = Lease(self._copy, interaction_id, interaction_id + LEASE_SECONDS * _ID_SECOND)
        lease = self._latest[shard] = await shard_leases.ask_for(self._database.writes, shard, shard_count, wanted)
        if lease.holder == self._copy:
            self._own[shard], self._held_until = range(lease.since, lease.until), monotonic() + LEASE_SECONDS

    async def leave(self) -> None:
        """Serve the present leases to their end, and from now on let any other copy ask first."""
        self._leaving = True
        await asyncio.sleep(self._held_until - monotonic())
