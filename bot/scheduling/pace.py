"""Keeps the bot's own requests under Discord's limits, and lets the most urgent go first."""

import asyncio
import heapq
from itertools import count

import discord

from data.messages import Urgency

# Discord allows a bot 50 requests a second across all its processes, and bans an address that has 10,000 refused in
# ten minutes. At this pace that cannot happen, even if every channel refuses its post.
REQUESTS_A_SECOND = 15
_BURST = 10


class Pace:
    def __init__(self, client: discord.AutoShardedClient) -> None:
        self._client = client
        self._waiting: list[tuple[Urgency, int, asyncio.Future[None]]] = []
        self._arrivals = count()
        self._paid_until = 0.0
        """When the requests so far would all have gone at the steady pace."""
        self._timer: asyncio.TimerHandle | None = None

    def _interval(self) -> float:
        """Each process takes the share of the rate that it has of the shards."""
        shards, own = self._client.shard_count or 1, self._client.shard_ids
        return (shards / len(own) if own else 1) / REQUESTS_A_SECOND

    async def turn(self, urgency: Urgency) -> None:
        """Wait until one request may be made."""
        granted: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting, (urgency, next(self._arrivals), granted))
        self._grant()
        await granted

    def _grant(self) -> None:
        loop, interval = asyncio.get_running_loop(), self._interval()
        if self._timer:
            self._timer.cancel()
        while self._waiting:
            wait = self._paid_until - (_BURST - 1) * interval - loop.time()
            if wait > 0:
                self._timer = loop.call_later(wait, self._grant)
                return
            *_, granted = heapq.heappop(self._waiting)
            if not granted.done():
                self._paid_until = max(self._paid_until, loop.time()) + interval
                granted.set_result(None)
