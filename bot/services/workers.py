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
from multiprocessing import get_context
from typing import Any, TypeVar

from bot.services.jobs import prepare_worker
from bot.services.refusals import Reason, Refusal

log = logging.getLogger(__name__)

T = TypeVar("T")
Wait = Callable[[], Awaitable[None]]
"""Called once a job is accepted, so that the player can be told at once."""

MAX_QUEUED = 20
_JOB_SECONDS = 300
_STARVED_SECONDS = 10.0
_INSIST_SECONDS = 3600.0


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A process inherits this, so a terminal's Ctrl-C cannot reach it while it starts. The bot's own only waits."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


class _Worker:
    """One process and its queue. The process starts with the first job, and again if it dies.

    A humble one uses only the CPU's spare time. If a job finds none, it insists on a small share for a while. That
    takes a new process, since none may raise its own priority.
    """

    def __init__(self, *, idle_priority: bool) -> None:
        self.queued = 0
        self._insists_until = -math.inf if idle_priority else math.inf
        self._spare_time_only = idle_priority
        self._turn = asyncio.Lock()
        self._pool: ProcessPoolExecutor | None = None
        self.pid: int | None = None

    async def _attempt(self, job: Callable[..., T], arguments: tuple[Any, ...]) -> T:
        idle_priority = time.monotonic() >= self._insists_until
        if idle_priority != self._spare_time_only:
            self._spare_time_only = idle_priority
            self.stop()
        try:
            async with asyncio.timeout(_STARVED_SECONDS if idle_priority else _JOB_SECONDS):
                if self._pool is None:
                    self._pool = ProcessPoolExecutor(1, get_context("spawn"), prepare_worker, (idle_priority,))
                    with _deaf_to_ctrl_c():
                        started = self._pool.submit(os.getpid)
                    self.pid = await asyncio.wrap_future(started)
                return await asyncio.wrap_future(self._pool.submit(job, *arguments))
        except BrokenProcessPool:
            self.pid = None
            self.stop()
            raise
        except TimeoutError:
            self.stop()
            if not idle_priority:
                raise RuntimeError(f"The job {job.__name__} took more than {_JOB_SECONDS} s.") from None
        log.info("The machine has no time to spare, so the coach takes a share of it for an hour.")
        self._insists_until = time.monotonic() + _INSIST_SECONDS
        return await self._attempt(job, arguments)

    async def run(self, job: Callable[..., T], arguments: tuple[Any, ...]) -> T:
        async with self._turn:
            try:
                return await self._attempt(job, arguments)
            except BrokenProcessPool:
                log.warning("A coach worker died; starting another.")
                return await self._attempt(job, arguments)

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
        self._jobs: dict[Hashable, asyncio.Task[Any]] = {}
        self._owners: set[int] = set()
        self._closed = False

    @property
    def waiting(self) -> int:
        return len(self._jobs)

    async def run(
        self,
        job: Callable[..., T],
        *arguments: Hashable,
        owner: int | None = None,
        wait: Wait | None = None,
        quick: bool = False,
    ) -> T:
        """Run one of `jobs`, or join the same job if it is queued already. A player owns one job at a time."""
        key = (job, arguments)
        if self._closed:
            raise Refusal(Reason.RESTARTING)
        if owner in self._owners:
            raise Refusal(Reason.COACH_HAS_JOB)
        task: asyncio.Task[T] = self._jobs.get(key) or self._start(key, self.quick if quick else self.slow)
        if owner is not None:
            self._owners.add(owner)
            task.add_done_callback(lambda _: self._owners.discard(owner))
        if wait:
            await wait()
        await asyncio.wait([task])
        if task.cancelled():
            raise Refusal(Reason.RESTARTING)
        return task.result()

    def _start(self, key: tuple[Callable[..., T], tuple[Any, ...]], worker: _Worker) -> asyncio.Task[T]:
        if worker.queued >= MAX_QUEUED:
            raise Refusal(Reason.COACH_BUSY)

        def done(_: object) -> None:
            worker.queued -= 1
            del self._jobs[key]

        worker.queued += 1
        task = self._jobs[key] = asyncio.create_task(worker.run(*key))
        task.add_done_callback(done)
        return task

    def close(self) -> None:
        """Drop all jobs. Whoever waits for one is told that the bot is restarting."""
        self._closed = True
        for task in self._jobs.values():
            task.cancel()
        self.quick.stop()
        self.slow.stop()
