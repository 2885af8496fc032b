"""The bot as a long-lived client of Discord's gateway: where it connects, how often, and whether it is connected."""

import asyncio
import logging
import random
import time
from collections import deque

import aiohttp
import discord
from yarl import URL

from bot.chat.discord_internals import Connect, connect_through, reconnect_without_pause
from bot.chat.outbox.requests import Requests
from bot.hosting import HostError
from bot.hosting.application import RejectedToken
from bot.hosting.client import FoursquareBot
from bot.hosting.network import proxy_for
from bot.hosting.settings import Settings
from data import Database

log = logging.getLogger(__name__)

# Discord resets the token of a bot that uses up its day's IDENTIFYs. Some are kept in reserve for other processes.
SESSION_RESERVE = 20
CONNECT_SECONDS = 15.0
MOST_CONNECTIONS = 700
"""The most connections to Discord at a time. Most systems let a process open only 1,024 files."""

_BAD_TOKEN = 4004
# Discord forbids reconnecting after a bad token or these codes. For 4014 discord.py raises an error of its own.
_FINAL_CLOSE_CODES = {
    4010: "Discord refused this process's shards. Check FOURSQUARE_SHARD_COUNT and FOURSQUARE_SHARD_IDS.",
    4011: "The bot is in too many servers for its shards. Raise FOURSQUARE_SHARD_COUNT, or leave it out.",
    4012: "Discord no longer speaks this gateway version. Upgrade the bot.",
    4013: "Discord refused the bot's intents. Upgrade the bot.",
    4014: "Discord does not allow the bot's intents. Upgrade the bot.",
}


class Backoff:
    """How long to wait before connecting. discord.py resumes at once, however often the gateway hangs up."""

    WINDOW = 600.0
    FREE_PER_SHARD = 3
    # This is the longest wait between two attempts of one shard, so it reconnects within a minute of an outage's end.
    LONGEST = 45.0

    def __init__(self) -> None:
        self._attempts: deque[float] = deque()

    def delay(self, now: float, shards: int) -> float:
        while self._attempts and self._attempts[0] < now - self.WINDOW:
            self._attempts.popleft()
        excess = len(self._attempts) - self.FREE_PER_SHARD * shards
        wait = 0.0
        if excess >= 0:
            # The jitter keeps processes that lost the gateway together from coming back together.
            pause = min(2.0 ** min(excess // shards, 10), self.LONGEST) * random.uniform(0.75, 1)
            # discord.py connects shards in turn, so a full pause for each would keep the last away for minutes.
            wait = max(0.0, self._attempts[-shards] + pause - now)
        self._attempts.append(now + wait)
        return wait


def gateway_address(settings: Settings, url: str) -> str:
    """The host's gateway address if one is set, since the URL that Discord names would lead around their proxy."""
    return str(URL(settings.gateway_url).with_query(URL(url).query)) if settings.gateway_url else url


class HostedBot(FoursquareBot):
    def __init__(self, database: Database, settings: Settings) -> None:
        super().__init__(
            database,
            shard_count=settings.shard_count,
            shard_ids=list(settings.shard_ids) if settings.shard_ids else None,
            connector=aiohttp.TCPConnector(limit=MOST_CONNECTIONS),
        )
        self._ready_shards: set[int] = set()
        self.connection_attempts = 0
        self._settings = settings
        self._backoff = Backoff()
        self.services[Requests].is_connected = self.is_connected
        connect_through(self, self._paced_socket)

    @property
    def own_shards(self) -> list[int]:
        """The shards that this process serves. Empty until Discord has said how many it wants."""
        return self.shard_ids or list(range(self.shard_count or 0))

    @property
    def connected_shards(self) -> set[int]:
        """The connected shards, going by their sockets, because discord.py reports a lost connection late."""
        return {shard.id for shard in self.shards.values() if not shard.is_closed()} & self._ready_shards

    def is_connected(self) -> bool:
        return bool(self.own_shards) and self.connected_shards.issuperset(self.own_shards)

    async def stay_connected(self) -> None:
        try:
            await self.connect(reconnect=True)
        except discord.PrivilegedIntentsRequired as error:
            raise HostError(_FINAL_CLOSE_CODES[4014]) from error
        except discord.ConnectionClosed as error:
            if error.code == _BAD_TOKEN:
                raise RejectedToken from error
            advice = _FINAL_CLOSE_CODES.get(error.code, f"Discord closed the gateway with code {error.code}.")
            raise HostError(advice) from error

    async def launch_shard(self, gateway: URL, shard_id: int, *, initial: bool = False) -> None:
        await super().launch_shard(gateway, shard_id, initial=initial)
        reconnect_without_pause(self, shard_id)

    async def _paced_socket(self, url: str, open_socket: Connect) -> aiohttp.ClientWebSocketResponse:
        delay = self._backoff.delay(time.monotonic(), len(self.own_shards))
        if delay >= 0.5:
            log.warning("The gateway keeps failing. Connecting again in %.1f s.", delay)
        await asyncio.sleep(delay)
        self.connection_attempts += 1
        address = gateway_address(self._settings, url)
        async with asyncio.timeout(CONNECT_SECONDS):
            return await open_socket(address, proxy_for(self._settings, address))

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        """Wait if few of the day's sessions are left, by Discord's count, which covers restarts and all processes."""
        await super().before_identify_hook(shard_id, initial=initial)
        try:
            limits = await self.fetch_session_start_limits()
        except discord.RateLimited as limit:
            await asyncio.sleep(limit.retry_after)
            # discord.py connects again after this error, and would end the bot after its own.
            raise TimeoutError from limit
        if limits.remaining <= SESSION_RESERVE:
            log.error(
                "Only %d of today's %d gateway sessions are left. Waiting %.0f s for more, to keep the token valid.",
                limits.remaining,
                limits.total,
                limits.reset_after / 1000,
            )
            # On a long wait discord.py times this connection out and tries another, which asks again.
            await asyncio.sleep(limits.reset_after / 1000)

    async def on_shard_connect(self, shard_id: int) -> None:
        self._ready_shards.add(shard_id)
        log.info("Shard %d of %d is connected.", shard_id, self.shard_count)

    async def on_shard_resumed(self, shard_id: int) -> None:
        await self.on_shard_connect(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        if shard_id in self._ready_shards:
            self._ready_shards.remove(shard_id)
            log.info("Shard %d lost its connection.", shard_id)
