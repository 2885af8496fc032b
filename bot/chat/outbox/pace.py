"""Keeps the bot's own requests under Discord's limits, and lets the most urgent go first."""

import asyncio
from itertools import count
from time import perf_counter

import discord

from data.outbox import Urgency

# Discord allows a bot 50 requests a second across all its processes, and bans an address that has 10,000 refused in
# ten minutes. At the slower pace that cannot happen, even if every channel refuses its post.
REQUESTS_A_SECOND, REFUSALS_A_SECOND = 40, 15
_BURST = 10


class Pace:
    def __init__(self, client: discord.AutoShardedClient) -> None:
        self._client = client
        self._waiting: set[tuple[Urgency, int]] = set()
        self._arrivals = count()
        self._paid_until = 0.0
        """When the last request so far would have been made, had they all been evenly spaced."""

    def _interval(self, rate: int = REQUESTS_A_SECOND) -> float:
        """The seconds between two requests. Processes share the rate in proportion to their shards."""
        shards, own = self._client.shard_count or 1, self._client.shard_ids
        return (shards / len(own) if own else 1) / rate

    def note_refusal(self) -> None:
        """Count the last request at the slower rate, because Discord turned it away."""
        self._paid_until += self._interval(REFUSALS_A_SECOND) - self._interval()

    def pause(self, seconds: float) -> None:
        """Let no request through for this long."""
        self._paid_until = max(self._paid_until, perf_counter() + seconds + _BURST * self._interval())

    async def turn(self, urgency: Urgency) -> None:
        """Wait until one request may be made."""
        # This polls `perf_counter`, because SimCord stops the loop's clock and takes a waiting future for a hang.
        ticket, interval = (urgency, next(self._arrivals)), self._interval()
        self._waiting.add(ticket)
        try:
            while (wait := self._paid_until - (_BURST - 1) * interval - perf_counter()) > 0 or ticket > min(
                self._waiting
            ):
                await asyncio.sleep(max(wait, 0.001))
        finally:
            self._waiting.remove(ticket)
        self._paid_until = max(self._paid_until, perf_counter()) + interval
