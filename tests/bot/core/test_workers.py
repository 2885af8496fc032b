import asyncio
import multiprocessing
import os
import signal
import time

import pytest

from bot.core.refusals import Refusal
from bot.core.workers import MAX_QUEUED, Workers
from tests.loopback import eventually


@pytest.fixture
async def workers():
    made = Workers()
    yield made
    made.close()


async def test_a_job_runs_in_another_process_and_a_dead_worker_is_replaced(workers):
    first = await workers.run(os.getpid)
    assert first != os.getpid()
    os.kill(first, signal.SIGKILL)
    assert await workers.run(os.getpid) not in (first, os.getpid())


async def test_ctrl_c_does_not_reach_a_worker_that_is_starting(workers, caplog):
    others = set(multiprocessing.active_children())
    job = asyncio.create_task(workers.run(os.getpid))
    [starting] = await eventually(lambda: set(multiprocessing.active_children()) - others)
    os.kill(starting.pid, signal.SIGINT)
    assert await job == starting.pid
    assert not caplog.records


async def test_a_job_that_always_kills_its_worker_fails_alone(workers):
    fatal, innocent = await asyncio.gather(workers.run(os._exit, 1), workers.run(abs, -3), return_exceptions=True)
    assert isinstance(fatal, RuntimeError)
    assert innocent == 3


@pytest.mark.skipif(not hasattr(os, "SCHED_IDLE"), reason="Only Linux has an idle class.")
async def test_only_work_that_nobody_waits_for_has_a_lower_priority(workers):
    for quick in (True, False):
        assert await workers.run(os.sched_getscheduler, 0, quick=quick) == os.SCHED_BATCH
        assert await workers.run(os.nice, 0, quick=quick) == os.nice(0)
    starting = asyncio.create_task(workers.run(time.sleep, 600, background=True))
    others = {workers.quick.pid, workers.slow.pid}
    # Asked from outside, since on a busy machine the process may get no time to answer.
    await eventually(
        lambda: any(
            os.sched_getscheduler(p.pid) == os.SCHED_IDLE
            for p in multiprocessing.active_children()
            if p.pid not in others
        )
    )
    starting.cancel()


async def test_the_queue_is_bounded_with_one_job_a_player_and_hints_pass_it(workers):
    queued = [asyncio.create_task(workers.run(time.sleep, 600 + n, owner=n)) for n in range(MAX_QUEUED)]
    await asyncio.sleep(0)
    with pytest.raises(Refusal, match="COACH_HAS_JOB"):
        await workers.run(abs, -1, owner=0, quick=True)
    with pytest.raises(Refusal, match="COACH_BUSY"):
        await workers.run(abs, -1, owner=100)
    assert await workers.run(abs, -1, owner=100, quick=True) == 1
    workers.close()
    assert {error.reason.name for error in await asyncio.gather(*queued, return_exceptions=True)} == {"RESTARTING"}
    assert workers.waiting == 0


async def test_a_job_that_is_stuck_in_the_background_is_done_for_someone_who_asks(workers):
    stuck = [asyncio.create_task(workers.run(job, n, background=True)) for job, n in [(time.sleep, 600), (abs, -1)]]
    await asyncio.sleep(0)
    assert await workers.run(abs, -1) == 1
    assert not any(task.done() for task in stuck)
    workers.close()
    await asyncio.gather(*stuck, return_exceptions=True)


async def test_a_background_job_starts_only_when_nobody_waits_for_the_coach(workers, monkeypatch):
    started, may_end = [], asyncio.Event()

    async def run(job):
        started.append(job.arguments)
        await may_end.wait()

    for worker in (workers.slow, workers.background):
        monkeypatch.setattr(worker, "run", run)
    jobs = asyncio.gather(workers.run(abs, "asked for"), workers.run(abs, "unasked", background=True))
    await eventually(lambda: started)
    assert (started, workers.waiting) == ([("asked for",)], 1)
    may_end.set()
    await jobs
    assert started == [("asked for",), ("unasked",)]
