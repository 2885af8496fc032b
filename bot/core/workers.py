"""Runs search and GIFs in other processes, so that they are never in a click's way."""

import asyncio
import inspect
import logging
import os
import pickle
import subprocess
import sys
from collections.abc import Awaitable, Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from bot.core.offloaded import worker_process
from bot.core.refusals import Reason, Refusal

log = logging.getLogger(__name__)

T = TypeVar("T")
Wait = Callable[[], Awaitable[None]]
"""Called once a job is accepted, so that the player can be told at once."""

# This allows about a minute of reviews to wait, so that a whole channel can ask at once after the daily.
MAX_QUEUED = 50
_JOB_SECONDS = 300
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}


class WorkerDied(RuntimeError):
    """A worker's process ended in the middle of a job, perhaps because the machine ran out of memory."""


class _Job(NamedTuple):
    function: Callable[..., Any]
    arguments: tuple[Hashable, ...]


class _Process:
    """A new Python that does one job at a time.

    `multiprocessing` would import the main module again in it, and keep one more process alive for good.
    """

    def __init__(self, *, idle_priority: bool = False) -> None:
        apart: dict[str, Any]
        # In a process group of its own, a worker does not get the terminal's Ctrl-C.
        if sys.platform == "win32":
            priority = subprocess.IDLE_PRIORITY_CLASS if idle_priority else 0
            apart = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | priority}
        else:
            apart = {"process_group": 0}
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", worker_process.__name__, *[worker_process.IDLE_PRIORITY] * idle_priority],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | _ONE_THREAD | {"PYTHONPATH": os.pathsep.join(sys.path)},
            **apart,
        )
        self.pid = self._child.pid
        # The event loop that the bot uses on Windows cannot wait for a pipe.
        self._thread = ThreadPoolExecutor(1, "worker")

    async def do(self, job: _Job) -> Any:
        kind, value = await asyncio.wrap_future(self._thread.submit(self._exchange, job))
        if kind == worker_process.RAISED:
            raise value
        return value

    def _exchange(self, job: _Job) -> tuple[str, Any]:
        assert self._child.stdin and self._child.stdout
        try:
            self._child.stdin.write(worker_process.framed(tuple(job)))
            self._child.stdin.flush()
            while True:
                kind, value = pickle.loads(pickle.load(self._child.stdout))
                if kind != worker_process.LOGGED:
                    return kind, value
                name, level, message = value
                logging.getLogger(name).log(level, "%s", message)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise WorkerDied(f"A worker's process ended during the job {job.function.__name__}.") from None

    def stop(self) -> None:
        self._child.kill()
        self._thread.submit(self._clear_up)
        self._thread.shutdown(wait=False)

    def _clear_up(self) -> None:
        with suppress(OSError), self._child:
            pass


async def run_apart(function: Callable[..., Any], *arguments: Hashable) -> Any:
    """Run a function or a coroutine function in a process that then ends, so that what it imports does not stay."""
    process = _Process()
    try:
        return await process.do(_Job(_to_its_end, (function, *arguments)))
    finally:
        process.stop()


def _to_its_end(function: Callable[..., Any], *arguments: Hashable) -> Any:
    if not inspect.iscoroutinefunction(function):
        return function(*arguments)
    # The PostgreSQL driver cannot use Windows' default loop.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        return runner.run(function(*arguments))


class _Worker:
    """A queue of jobs. Its process starts when there is one to do, and ends after `stays` seconds without any."""

    def __init__(self, stays: float, *, idle_priority: bool = False) -> None:
        self.jobs: dict[_Job, asyncio.Task[Any]] = {}
        self.stays = stays
        self._idle_priority = idle_priority
        self._one_at_a_time = asyncio.Lock()
        self._process: _Process | None = None
        self._leaving: asyncio.TimerHandle | None = None

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._process else None

    async def _attempt(self, job: _Job) -> Any:
        self._process = self._process or _Process(idle_priority=self._idle_priority)
        try:
            # On a busy machine, a process at idle priority may get no time at all.
            async with asyncio.timeout(None if self._idle_priority else _JOB_SECONDS):
                return await self._process.do(job)
        except WorkerDied:
            self.stop()
            raise
        except TimeoutError:
            self.stop()
            raise RuntimeError(f"The job {job.function.__name__} took more than {_JOB_SECONDS} s.") from None

    async def run(self, job: _Job) -> Any:
        async with self._one_at_a_time:
            if self._leaving:
                self._leaving.cancel()
            try:
                return await self._attempt(job)
            except WorkerDied:
                log.warning("A coach worker died; starting another.")
                return await self._attempt(job)
            finally:
                if self._process:
                    self._leaving = asyncio.get_running_loop().call_later(self.stays, self.stop)

    def enqueue(self, job: _Job) -> asyncio.Task[Any]:
        """Queue a job and return its task. If the same job is queued already, return that one's task."""
        if job not in self.jobs:
            if len(self.jobs) >= MAX_QUEUED:
                raise Refusal(Reason.COACH_BUSY)
            self.jobs[job] = asyncio.create_task(self.run(job))
            self.jobs[job].add_done_callback(lambda _: self.jobs.pop(job))
        return self.jobs[job]

    def stop(self) -> None:
        if self._leaving:
            self._leaving.cancel()
        if self._process:
            self._process.stop()
        self._process = None

    def drop_all(self) -> None:
        for task in self.jobs.values():
            task.cancel()
        self.stop()


class Workers:
    def __init__(self) -> None:
        # A hint of a twentieth of a second must not wait behind a row of reviews. The background has a process of its
        # own, because a process that has lowered its priority may not raise it again. That process and the slow
        # one take turns, so that there are never more than two.
        # Starting a process adds a fifth of a second, which shows most in a hint, so that worker stays longest.
        self.quick, self.slow, self.background = _Worker(120), _Worker(20), _Worker(2, idle_priority=True)
        self.all = self.quick, self.slow, self.background
        self._owners: set[int] = set()
        self._closed = False

    @property
    def waiting(self) -> int:
        return sum(len(worker.jobs) for worker in self.all)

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
        time. A slow job that someone asks for interrupts it, and it starts again afterwards.
        """
        job = _Job(function, arguments)
        task = await self._when_free(job) if background else await self._now(job, owner, wait, quick=quick)
        if task.cancelled():
            raise Refusal(Reason.RESTARTING)
        result: T = task.result()
        return result

    async def _now(self, job: _Job, owner: int | None, wait: Wait | None, *, quick: bool) -> asyncio.Task[Any]:
        if self._closed:
            raise Refusal(Reason.RESTARTING)
        if owner in self._owners:
            raise Refusal(Reason.COACH_HAS_JOB)
        task = (self.quick if quick else self.slow).enqueue(job)
        if not quick:
            self.background.drop_all()
        if owner is not None:
            self._owners.add(owner)
            task.add_done_callback(lambda _: self._owners.discard(owner))
        if wait:
            await wait()
        await asyncio.wait([task])
        return task

    async def _when_free(self, job: _Job) -> asyncio.Task[Any]:
        while not self._closed:
            # With a second search beside the one that players wait for, two cores would have none free for clicks.
            if asked_for := self.quick.jobs | self.slow.jobs:
                await asyncio.wait(asked_for.values())
                if job in asked_for:
                    return asked_for[job]
                continue
            self.slow.stop()
            task = self.background.enqueue(job)
            await asyncio.wait([task])
            if not task.cancelled():
                return task
        raise Refusal(Reason.RESTARTING)

    def close(self) -> None:
        """Drop all jobs. Whoever waits for one is told that the bot is restarting."""
        self._closed = True
        for worker in self.all:
            worker.drop_all()
