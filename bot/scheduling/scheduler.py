"""Runs each source of timers when it falls due. Each has its own task, so one that is slow or fails stops no other."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from contextvars import Context, copy_context
from typing import TypeVar

import discord

from bot.scheduling.pace import Pace
from bot.scheduling.source import Source
from bot.services.actor import Clock
from bot.services.all import Services
from data.backends.reports import ASKER

log = logging.getLogger(__name__)

S = TypeVar("S", bound=Source)
SourceType = Callable[[discord.Client, Services, Pace], Source]

_SHORTEST_SLEEP = 0.02
_LONGEST_SLEEP = 600.0
# A process wakes itself for the work that it adds. This is for the work of one that has died.
_POLL_WHEN_SHARED = 10.0
_LONGEST_SLEEP_AFTER_FAULT = 60.0


class _Runner:
    def __init__(self, source: Source, clock: Clock) -> None:
        self.source = source
        self.timers: Context | None = None
        """Timers run in the context that started them, and not in that of a click, which SimCord would hold up."""
        self.round: asyncio.Task[None] | None = None
        self._clock = clock
        self._changed = False
        self._faults = 0
        self._timer: asyncio.TimerHandle | None = None

    def wake(self) -> None:
        """Look at the source now, or right after a round that is under way."""
        self._changed = True
        if self.source.stopping or (self.timers is None and not self.source.answers_players):
            return
        if self.round is None or self.round.done():
            self.cancel_timer()
            self.round = asyncio.create_task(self._run_and_sleep())

    def cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()

    async def run_due(self) -> float | None:
        """Returns the seconds until more is due."""
        first = True
        while not self.source.stopping and (due := await self.source.next_due()):
            if (left := (due - self._clock()).total_seconds()) > 0:
                return left
            if not first:
                # A source whose work stays due must not take the whole CPU.
                await asyncio.sleep(_SHORTEST_SLEEP)
            await self.source.run_due()
            first = False
        return None

    async def _run_and_sleep(self) -> None:
        # The task may have been made by a player's click, whose reports these are not.
        ASKER.set(None)
        sleep = _LONGEST_SLEEP
        try:
            while self._changed:
                self._changed = False
                sleep = min(await self.run_due() or _LONGEST_SLEEP, _LONGEST_SLEEP)
            self._faults = 0
        except Exception:
            sleep = min(2.0 ** min(self._faults, 10), _LONGEST_SLEEP_AFTER_FAULT)
            self._faults += 1
            log.exception("Could not see to the %s; trying again in %.0f s.", self.source.name, sleep)
        if self.timers is not None and not self.source.stopping:
            self._timer = self.timers.copy().run(
                asyncio.get_running_loop().call_later, max(sleep, _SHORTEST_SLEEP), self.wake
            )


class Scheduler:
    def __init__(self, client: discord.AutoShardedClient, services: Services, sources: Iterable[SourceType]) -> None:
        self._client = client
        self._services = services
        self._pace = Pace(client)
        self._runners: list[_Runner] = []
        self._next_poll: asyncio.TimerHandle | None = None
        services.database.wake = self.wake
        for source in sources:
            self.add(source)

    def add(self, make: SourceType) -> None:
        """Before `start`."""
        self._runners.append(_Runner(make(self._client, self._services, self._pace), self._services.clock))

    def find(self, kind: type[S]) -> S | None:
        return next((runner.source for runner in self._runners if isinstance(runner.source, kind)), None)

    def start(self) -> None:
        for runner in self._runners:
            runner.timers = copy_context()
        self._poll(copy_context())

    def _poll(self, context: Context) -> None:
        context.run(self.wake)
        if self._services.database.shared:
            # Set in a context of its own, or SimCord would wait for ever for the bot to come to rest.
            self._next_poll = Context().run(
                asyncio.get_running_loop().call_later, _POLL_WHEN_SHARED, self._poll, context
            )

    def wake(self, name: str | None = None) -> None:
        """Have the sources of this name, or all of them, look at the database again."""
        for runner in self._runners:
            if name in (None, runner.source.name):
                runner.wake()

    def _under_way(self, runners: Iterable[_Runner]) -> list[asyncio.Task[None]]:
        return [task for runner in runners for task in (runner.round, *runner.source.tasks) if task and not task.done()]

    async def run_due(self) -> None:
        """Do all that is due and wait for it, for whoever moves the clock of a bot without timers."""
        runners = [runner for runner in self._runners if not runner.source.housekeeping]
        for runner in runners:
            await runner.run_due()
        while tasks := self._under_way(runners):
            await asyncio.wait(tasks)

    async def stop(self) -> None:
        """Let a post that is on its way arrive, and start nothing more."""
        if self._next_poll:
            self._next_poll.cancel()
        for runner in self._runners:
            runner.source.stopping = True
            runner.cancel_timer()
        if tasks := self._under_way(runner for runner in self._runners if not runner.source.housekeeping):
            await asyncio.wait(tasks, timeout=2)
        for task in (tasks := self._under_way(self._runners)):
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
