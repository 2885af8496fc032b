"""Does what falls due, and sleeps until the next thing does. Any number of processes may run it at once."""

import asyncio
import logging
from contextlib import suppress

import discord

from bot.scheduling.posts import send_daily_post, update_duel_message
from bot.services.all import Services
from bot.services.refusals import Refusal

log = logging.getLogger(__name__)

# Another process may add work, and nothing that it adds is urgent sooner than this.
_LONGEST_SLEEP = 600.0
_SLEEP_AFTER_FAULT = 60.0
# Discord allows a bot 50 requests a second across all its processes, and bans an address that has 10,000 refused in
# ten minutes. At this pace that cannot happen, even if every channel refuses its post.
_REQUESTS_A_SECOND = 15


class Scheduler:
    def __init__(self, client: discord.AutoShardedClient, services: Services) -> None:
        self._client = client
        self._services = services
        self._started = self._stopped = self._changed = False
        self._timer: asyncio.TimerHandle | None = None
        self._round: asyncio.Task[None] | None = None
        self._preparing: asyncio.Task[None] | None = None

    def start(self) -> None:
        self._started = True
        self.wake()

    def wake(self) -> None:
        """Look at the schedule now, because it has changed; or right after a round that is under way."""
        self._changed = True
        if self._started and not self._stopped and (self._round is None or self._round.done()):
            if self._timer:
                self._timer.cancel()
            self._round = asyncio.create_task(self._run_and_sleep())

    async def stop(self) -> None:
        """Let a post that is on its way arrive, and start nothing more."""
        self._stopped = True
        if self._timer:
            self._timer.cancel()
        if self._round and not self._round.done():
            await asyncio.wait([self._round], timeout=2)
        for task in filter(None, (self._round, self._preparing)):
            task.cancel()
            with suppress(asyncio.CancelledError):
                await task

    async def _pace(self) -> None:
        """Each process takes the share of the rate that it has of the shards."""
        count, own = self._client.shard_count or 1, self._client.shard_ids
        await asyncio.sleep((count / len(own) if own else 1) / _REQUESTS_A_SECOND)

    async def run_due(self) -> None:
        services, schedule = self._services, self._services.schedule
        await schedule.close_overdue()
        # Sends overlap, so that one slow channel holds up no other server's post.
        async with asyncio.TaskGroup() as sends:
            while not self._stopped and (post := await schedule.claim_post()):
                sends.create_task(send_daily_post(self._client, services, post))
                await self._pace()
        while not self._stopped and (duel_id := await schedule.outdated_duel()):
            await update_duel_message(self._client, services, duel_id)
            await self._pace()

    async def _prepare(self) -> None:
        try:
            await self._services.dailies.prepare()
        except Refusal:
            log.info("The coach is busy, so the next dailies are prepared later.")
        except Exception:
            log.exception("Could not prepare the next dailies.")

    async def _run_and_sleep(self) -> None:
        if self._preparing is None or self._preparing.done():
            self._preparing = asyncio.create_task(self._prepare())
        self._changed = False
        try:
            await self.run_due()
            due = await self._services.schedule.next_due()
            sleep = min((due - self._services.clock()).total_seconds(), _LONGEST_SLEEP) if due else _LONGEST_SLEEP
        except Exception:
            log.exception("Could not do the chores; trying again in a minute.")
            sleep = _SLEEP_AFTER_FAULT
        if not self._stopped:
            self._timer = asyncio.get_running_loop().call_later(max(0 if self._changed else sleep, 0.05), self.wake)
