"""Runs the job of each timer that falls due. Claiming, retrying, waking and the repair after a wrong clock are here.

A job reads the database, does whatever is due, and returns when it is next due, or None to end its timer. It may be
called early or twice, so a transaction that changes anything for it only has to call `timers.wake`.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextvars import Context, copy_context
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from bot.core.refusals import Refusal
from bot.core.services import Services
from data import timers
from data.backends.database import DatabaseFault
from data.backends.reports import ASKER
from data.timers import Claim, Key, Timer

log = logging.getLogger(__name__)

JobFunction = Callable[[Services, Key], Awaitable[datetime | None]]

LEASE = timedelta(seconds=30)
"""How long after its process has died a job is taken over. A living process renews its leases."""
RETRIES = [timedelta(seconds=seconds) for seconds in (2, 5, 15, 30, 60, 300, 900)]
"""The waits after a job's failures in a row. The last one repeats."""
_TICK = timedelta(seconds=10)
_LONGEST_POLL = timedelta(hours=1)


class TryLater(Exception):
    """A job could not finish for a reason that is no fault of the bot's. It is retried, and no error is logged."""

    wait = timedelta()
    """The least time until the next try."""


@dataclass(frozen=True)
class Job:
    """A kind of timer, and the function that runs when one of them falls due."""

    timer: Timer
    run: JobFunction
    at_once: int = 8
    """How many of its timers one process works on at a time."""
    pause: timedelta = timedelta()
    """The least time from starting some of its timers to starting more."""
    at_start: bool = False
    """Whether the job's timer is woken at every start, for work that no transaction causes."""
    background: bool = False
    """Whether nobody waits for the job. It then runs only in a started scheduler, and is cut short by a stop."""


def _after(failures: int) -> timedelta:
    return RETRIES[min(failures, len(RETRIES) - 1)]


class _Runner:
    """Runs the timers of one kind, so that a kind which is slow or fails holds up no other."""

    def __init__(self, job: Job, services: Services) -> None:
        self.job = job
        self.context: Context | None = None
        """The `contextvars` context of the scheduler's start. Wake-ups run in it, and not in that of a click."""
        self.stopping = False
        self.due_at: datetime | None = None
        self._services = services
        self._running: dict[Claim, asyncio.Task[None]] = {}
        self._renewed_at = self._paused_until = services.clock()
        self._round: asyncio.Task[None] | None = None
        self._alarm: asyncio.TimerHandle | None = None
        self._woken = False
        self._faults = 0

    @property
    def tasks(self) -> list[asyncio.Task[None]]:
        return [task for task in (self._round, *self._running.values()) if task and not task.done()]

    def wake(self) -> None:
        """Look for due timers now, or right after a look that is under way."""
        self._woken = True
        if self.stopping or (self.job.background and self.context is None):
            return
        if self._round is None or self._round.done():
            self.cancel_alarm()
            self._round = asyncio.create_task(self._look())

    def cancel_alarm(self) -> None:
        if self._alarm:
            self._alarm.cancel()

    async def _look(self) -> None:
        # A player's click may have made this task, but the jobs' reports must not count against that player's venue.
        ASKER.set(None)
        try:
            while self._woken and not self.stopping:
                self._woken = False
                self.due_at = await self._start_due()
            self._faults = 0
        except Exception:
            self.due_at = self._services.clock() + min(_after(self._faults), LEASE)
            self._faults += 1
            log.exception("Could not look for due timers of the kind %r.", self.job.timer.kind)
        if self.context is not None and self.due_at and not self.stopping:
            seconds = (self.due_at - self._services.clock()).total_seconds()
            self._alarm = self.context.copy().run(asyncio.get_running_loop().call_later, max(seconds, 0.02), self.wake)

    async def _start_due(self) -> datetime | None:
        """Start the jobs that are due, and return when to look again. A job that ends also causes a look."""
        database, timer, now = self._services.database, self.job.timer, self._services.clock()
        if abs(now - self._renewed_at) >= _TICK:
            for claim in list(self._running):
                await timers.renew(database.writes, claim, now, now + LEASE)
            self._renewed_at = now
        if not (room := self.job.at_once - len(self._running)):
            return None
        if now < self._paused_until <= now + self.job.pause:
            return self._paused_until
        due_at, woken, misplaced = await timers.look(database.reads, timer, now)
        overdue = due_at is not None and due_at <= now
        if misplaced:
            await timers.bring_back(database.writes, timer, now)
        elif not (overdue or woken):
            return due_at
        # A retry goes before new work, so that a post is repeated while its nonce still lasts.
        claims = await timers.claim(database.writes, timer, now, now + LEASE, room, woken=not overdue)
        for claim in claims:
            self._running[claim] = asyncio.create_task(self._run(claim))
            self._woken, self._paused_until = True, now + self.job.pause
        return now

    async def _run(self, claim: Claim) -> None:
        clock = self._services.clock
        started, failures = clock(), 0
        try:
            try:
                next_at = await self.job.run(self._services, claim.key)
                if next_at and next_at < started:
                    # A time in the past would otherwise make the job run again and again without a pause.
                    raise TryLater
            except Exception as error:
                wait = max(_after(claim.failures), error.wait if isinstance(error, TryLater) else timedelta())
                next_at, failures = clock() + wait, claim.failures + 1
                if isinstance(error, Refusal) and not error.is_temporary:
                    # What the job was for is gone, as after a restore.
                    next_at, failures = None, 0
                elif not isinstance(error, TryLater | Refusal):
                    log.exception("The job of a timer of the kind %r failed, and is tried again.", claim.kind)
            await timers.release(self._services.database.writes, claim, max(started, clock()), next_at, failures)
        except DatabaseFault as fault:
            log.warning("Could not store a timer of the kind %r, so its job runs again.", claim.kind, exc_info=fault)
        finally:
            del self._running[claim]
            self.wake()


class Scheduler:
    """Runs every kind of timer. Until it is started, it runs only those that a commit wakes or `run_due` finds."""

    def __init__(self, services: Services, jobs: Iterable[Job]) -> None:
        self._services = services
        self._runners: dict[str, _Runner] = {}
        self._next_tick: asyncio.TimerHandle | None = None
        self._active_at = self._polled_at = self._ticked_at = services.clock()
        services.database.on_commit = self._woken
        for job in jobs:
            self.add(job)

    def add(self, job: Job) -> None:
        """Add a job before the start."""
        if job.timer.kind in self._runners:
            raise RuntimeError(f"The timer {job.timer.kind!r} has a job already.")
        self._runners[job.timer.kind] = _Runner(job, self._services)

    def _woken(self, timer: Mapping[str, Any]) -> None:
        self._active_at = self._services.clock()
        if runner := self._runners.get(timer["kind"]):
            runner.wake()

    async def start(self) -> None:
        database = self._services.database
        async with database.transaction() as session:
            if not database.shared:
                await timers.end_leases(session)
            for runner in self._runners.values():
                if runner.job.at_start:
                    timers.wake(session, runner.job.timer.of())
        for runner in self._runners.values():
            runner.context = copy_context()
            runner.wake()
        self._tick()

    def _tick(self) -> None:
        """Renew leases, and notice a clock that has jumped. An idle bot makes no query for this.

        A shared database is also polled, for the timers of a process that has died. The longer this process has been
        idle, the rarer the polls, so that a serverless database can go to sleep.
        """
        now = self._services.clock()
        pause = max(_TICK, min(self._polled_at - self._active_at, _LONGEST_POLL))
        poll = now < self._ticked_at or (self._services.database.shared and now >= self._polled_at + pause)
        self._ticked_at, self._polled_at = now, now if poll else self._polled_at
        for runner in self._runners.values():
            if runner.context is not None and (poll or runner.tasks or (runner.due_at and runner.due_at <= now)):
                runner.context.copy().run(runner.wake)
        self._next_tick = asyncio.get_running_loop().call_later(_TICK.total_seconds(), self._tick)

    def _tasks(self, *, background: bool) -> list[asyncio.Task[None]]:
        return [task for each in self._runners.values() if each.job.background == background for task in each.tasks]

    async def run_due(self) -> None:
        """Run all due jobs and wait for them. This is for code that moves the clock and never starts the scheduler."""
        for runner in self._runners.values():
            runner.wake()
        while tasks := self._tasks(background=False):
            await asyncio.wait(tasks)

    async def stop(self) -> None:
        """Let a post that is on its way arrive, and start nothing more. What is cut short runs again later."""
        if self._next_tick:
            self._next_tick.cancel()
        for runner in self._runners.values():
            runner.stopping = True
            runner.cancel_alarm()
        if tasks := self._tasks(background=False):
            await asyncio.wait(tasks, timeout=2)
        while tasks := self._tasks(background=False) + self._tasks(background=True):
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
