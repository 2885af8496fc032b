"""Keeps the bot's own requests under Discord's limits, and lets the most urgent go first."""

import asyncio
from heapq import heappop, heappush
from itertools import count
from time import monotonic

import discord

from data.outbox import Urgency

# Discord allows a bot 50 requests a second across all its processes, and bans an address that has 10,000 refused in
# ten minutes. At the slower pace that cannot happen, even if every channel refuses its post.
REQUESTS_A_SECOND, REFUSALS_A_SECOND = 40, 15
_BURST = 10


class Pace:
    def __init__(self, client: discord.AutoShardedClient) -> None:
        self.requests_a_second: float = REQUESTS_A_SECOND
        self._client = client
        self._waiting: list[tuple[Urgency, int, asyncio.Future[None]]] = []
        self._arrivals = count()
        self._paid_until = 0.0
        """When the last request so far would have been made, had they all been evenly spaced."""

    @property
    def _interval(self) -> float:
        """The seconds between two requests. Processes share the rate in proportion to their shards."""
        shards, own = self._client.shard_count or 1, self._client.shard_ids
        return (shards / len(own) if own else 1) / self.requests_a_second

    def note_refusal(self) -> None:
        """Count the last request at the slower rate, because Discord turned it away."""
        self._paid_until += self._interval * (REQUESTS_A_SECOND / REFUSALS_A_SECOND - 1)

    def pause(self, seconds: float) -> None:
        """Let no request through for this long."""
        self._paid_until = max(self._paid_until, monotonic() + seconds + _BURST * self._interval)

    async def turn(self, urgency: Urgency) -> None:
        """Wait until one request may be made."""
        turn = asyncio.get_running_loop().create_future()
        heappush(self._waiting, (urgency, next(self._arrivals), turn))
        if len(self._waiting) == 1:
            self._give_turns()
        await turn

    def _give_turns(self) -> None:
        while self._waiting:
            if (wait := self._paid_until - (_BURST - 1) * self._interval - monotonic()) > 0:
                asyncio.get_running_loop().call_later(wait, self._give_turns)
                return
            if not (turn := heappop(self._waiting)[-1]).cancelled():
                turn.set_result(None)
                self._paid_until = max(self._paid_until, monotonic()) + self._interval
