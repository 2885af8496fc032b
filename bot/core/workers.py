"""Runs search and GIFs in other processes, so that they are never in a click's way."""

import asyncio
import logging
import os
import signal
import sys
from collections.abc import Awaitable, Callable, Hashable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from multiprocessing import get_context
from typing import Any, NamedTuple, TypeVar

from bot.core.refusals import Reason, Refusal
from bot.core.searches import prepare_worker

log = logging.getLogger(__name__)

T = TypeVar("T")
Wait = Callable[[], Awaitable[None]]
"""Called once a job is accepted, so that the player can be told at once."""

# About a minute of reviews, so that a whole channel can ask at once after the daily.
MAX_QUEUED = 50
_JOB_SECONDS = 300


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


class _Job(NamedTuple):
    function: Callable[..., Any]
    arguments: tuple[Hashable, ...]


class _Worker:
    """One process and its queue. The process starts with the first job, and again if it dies."""

    def __init__(self, *, idle_priority: bool = False) -> None:
        self.jobs: dict[_Job, asyncio.Task[Any]] = {}
        self.pid: int | None = None
        self._idle_priority = idle_priority
        self._one_at_a_time = asyncio.Lock()
        self._pool: ProcessPoolExecutor | None = None

    async def _call(self, job: _Job) -> Any:
        if self._pool is None:
            self._pool = ProcessPoolExecutor(1, get_context("spawn"), prepare_worker, (self._idle_priority,))
            with _sigint_blocked():
                started = self._pool.submit(os.getpid)
            self.pid = await asyncio.wrap_future(started)
        return await asyncio.wrap_future(self._pool.submit(job.function, *job.arguments))

    async def _attempt(self, job: _Job) -> Any:
        try:
            # On a busy machine, a process at idle priority may get no time at all.
            async with asyncio.timeout(None if self._idle_priority else _JOB_SECONDS):
                return await self._call(job)
        except BrokenProcessPool:
            self.pid = None
            self.stop()
            raise
        except TimeoutError:
            self.stop()
            raise RuntimeError(f"The job {job.function.__name__} took more than {_JOB_SECONDS} s.") from None

    async def run(self, job: _Job) -> Any:
        async with self._one_at_a_time:
            try:
                return await self._attempt(job)
            except BrokenProcessPool:
                log.warning("A coach worker died; starting another.")
                return await self._attempt(job)

    def enqueue(self, job: _Job) -> asyncio.Task[Any]:
        """Queue a job and return its task, or return the task that the same job has already."""
        if job not in self.jobs:
            if len(self.jobs) >= MAX_QUEUED:
                raise Refusal(Reason.COACH_BUSY)
            self.jobs[job] = asyncio.create_task(self.run(job))
            self.jobs[job].add_done_callback(lambda _: self.jobs.pop(job))
        return self.jobs[job]

    def stop(self) -> None:
        if self.pid:
            with suppress(OSError):
                os.kill(self.pid, signal.SIGTERM)
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
        self._pool = self.pid = None


class Workers:
    def __init__(self) -> None:
        # A hint of a twentieth of a second must not wait behind a row of reviews. The background has a process of its
        # own, because a process that has lowered its priority may not raise it again.
        self.quick, self.slow, self.background = self._all = _Worker(), _Worker(), _Worker(idle_priority=True)
        self._owners: set[int] = set()
        self._closed = False

    @property
    def waiting(self) -> int:
        return sum(len(worker.jobs) for worker in self._all)

    async def run(
        self,
        function: Callable[..., T],
        *arguments: Hashable,
        owner: int | None = None,
        wait: Wait | None = None,
        quick: bool = False,
        background: bool = False,
    ) -> T:
        """Run a function of `searches` in a worker. An `owner` who has a job waiting is refused another.

        A `background` job is one that nobody waits for. It starts once no other is left, and uses only the CPU's spare
        time. If someone asks for the same job meanwhile, it is run for them at the normal priority.
        """
        # With a second search beside the one that players wait for, two cores would have none free for clicks.
        while background and (asked_for := [*self.quick.jobs.values(), *self.slow.jobs.values()]):
            await asyncio.wait(asked_for)
        if self._closed:
            raise Refusal(Reason.RESTARTING)
        if owner in self._owners:
            raise Refusal(Reason.COACH_HAS_JOB)
        worker = self.background if background else self.quick if quick else self.slow
        task = worker.enqueue(_Job(function, arguments))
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

    def close(self) -> None:
        """Drop all jobs. Whoever waits for one is told that the bot is restarting."""
        self._closed = True
        for worker in self._all:
            for task in worker.jobs.values():
                task.cancel()
            worker.stop()
