"""Runs search and GIFs in other processes, so that they are never in a click's way."""

import asyncio
import logging
import math
import os
import signal
import sys
import time
from collections.abc import Awaitable, Callable, Hashable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from multiprocessing import get_context
from typing import Any, TypeVar

from bot.core.refusals import Reason, Refusal
from bot.core.searches import prepare_worker

log = logging.getLogger(__name__)

T = TypeVar("T")
Wait = Callable[[], Awaitable[None]]
"""Called once a job is accepted, so that the player can be told at once."""

# About a minute of reviews, so that a whole channel can ask at once after the daily.
MAX_QUEUED = 50
_JOB_SECONDS = 300
_STARVED_SECONDS = 10.0
_RAISED_PRIORITY_SECONDS = 3600.0


@contextmanager
def _sigint_blocked() -> Iterator[None]:
    """A process that starts in here inherits the block, so a terminal's Ctrl-C cannot kill it before it is ready.

    The bot's own process gets the signal once the block ends.
    """
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@dataclass
class _Job:
    function: Callable[..., Any]
    arguments: tuple[Any, ...]
    background: bool
    """Whether nobody waits for its result."""


class _Worker:
    """One process and its queue. The process starts with the first job, and again if it dies.

    With `idle_priority`, the process runs only when the CPU has nothing else to do, which on a busy machine may be
    never. So if someone has waited `_STARVED_SECONDS` for a job, the worker changes to low priority for an hour. It
    does that by starting a new process, because a process may not raise its own priority.
    """

    def __init__(self, *, idle_priority: bool) -> None:
        self.queued = 0
        self.pid: int | None = None
        self._raised_until = -math.inf if idle_priority else math.inf
        self._started_at_idle_priority = idle_priority
        self._one_at_a_time = asyncio.Lock()
        self._pool: ProcessPoolExecutor | None = None
        self._deadline: asyncio.Timeout | None = None

    @property
    def idle_priority(self) -> bool:
        return time.monotonic() >= self._raised_until

    def start_deadline(self) -> None:
        """A background job may take any time, until someone waits for it or behind it."""
        if self._deadline and self._deadline.when() is None:
            self._deadline.reschedule(asyncio.get_running_loop().time() + _STARVED_SECONDS)

    async def _call(self, job: _Job, idle_priority: bool) -> Any:
        if idle_priority != self._started_at_idle_priority:
            self.stop()
        if self._pool is None:
            self._started_at_idle_priority = idle_priority
            self._pool = ProcessPoolExecutor(1, get_context("spawn"), prepare_worker, (idle_priority,))
            with _sigint_blocked():
                started = self._pool.submit(os.getpid)
            self.pid = await asyncio.wrap_future(started)
        return await asyncio.wrap_future(self._pool.submit(job.function, *job.arguments))

    async def _attempt(self, job: _Job) -> Any:
        idle_priority = self.idle_priority
        if job.background and (self.queued > 1 or not idle_priority):
            raise Refusal(Reason.COACH_BUSY)
        seconds = _STARVED_SECONDS if idle_priority else _JOB_SECONDS
        try:
            async with asyncio.timeout(None if job.background else seconds) as self._deadline:
                return await self._call(job, idle_priority)
        except BrokenProcessPool:
            self.pid = None
            self.stop()
            raise
        except TimeoutError:
            self.stop()
            if not idle_priority:
                raise RuntimeError(f"The job {job.function.__name__} took more than {_JOB_SECONDS} s.") from None
        finally:
            self._deadline = None
        log.info("The machine has no time to spare, so the coach takes a share of it for an hour.")
        self._raised_until = time.monotonic() + _RAISED_PRIORITY_SECONDS
        return await self._attempt(job)

    async def run(self, job: _Job) -> Any:
        async with self._one_at_a_time:
            try:
                return await self._attempt(job)
            except BrokenProcessPool:
                log.warning("A coach worker died; starting another.")
                return await self._attempt(job)

    def stop(self) -> None:
        if self.pid:
            with suppress(OSError):
                os.kill(self.pid, signal.SIGTERM)
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
        self._pool = self.pid = None


class Workers:
    def __init__(self) -> None:
        # Two queues, so that a hint of a twentieth of a second never waits behind a row of reviews.
        self.quick, self.slow = _Worker(idle_priority=False), _Worker(idle_priority=True)
        self._jobs: dict[Hashable, tuple[_Job, asyncio.Task[Any]]] = {}
        self._owners: set[int] = set()
        self._closed = False

    @property
    def waiting(self) -> int:
        return len(self._jobs)

    @property
    def idle(self) -> bool:
        """Whether a background job may start: nothing is queued, and it would use only the CPU's spare time."""
        return not self._closed and not self._jobs and self.slow.idle_priority

    async def run(
        self,
        function: Callable[..., T],
        *arguments: Hashable,
        owner: int | None = None,
        wait: Wait | None = None,
        quick: bool = False,
        background: bool = False,
    ) -> T:
        """Run one of `jobs`, or join the same job if it is queued already. A player owns one job at a time.

        A `background` job is refused unless the workers are `idle`, so it never queues ahead of another.
        """
        key, worker = (function, arguments), self.quick if quick else self.slow
        if self._closed:
            raise Refusal(Reason.RESTARTING)
        if owner in self._owners:
            raise Refusal(Reason.COACH_HAS_JOB)
        if background and not self.idle:
            raise Refusal(Reason.COACH_BUSY)
        job, task = self._jobs.get(key) or self._enqueue(_Job(function, arguments, background), worker)
        if not background:
            job.background = False
            worker.start_deadline()
        if owner is not None:
            self._owners.add(owner)
            task.add_done_callback(lambda _: self._owners.discard(owner))
        if wait:
            await wait()
        await asyncio.wait([task])
        if task.cancelled():
            raise Refusal(Reason.RESTARTING)
        result: T = task.result()
        return result

    def _enqueue(self, job: _Job, worker: _Worker) -> tuple[_Job, asyncio.Task[Any]]:
        if worker.queued >= MAX_QUEUED:
            raise Refusal(Reason.COACH_BUSY)
        key = (job.function, job.arguments)

        def done(_: object) -> None:
            worker.queued -= 1
            del self._jobs[key]

        worker.queued += 1
        task = asyncio.create_task(worker.run(job))
        task.add_done_callback(done)
        self._jobs[key] = job, task
        return job, task

    def close(self) -> None:
        """Drop all jobs. Whoever waits for one is told that the bot is restarting."""
        self._closed = True
        for _, task in self._jobs.values():
            task.cancel()
        self.quick.stop()
        self.slow.stop()
