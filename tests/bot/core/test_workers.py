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


def starve_in_spare_time():
    while os.sched_getscheduler(0) == os.SCHED_IDLE:
        time.sleep(1)
    return "done"


@pytest.mark.skipif(not hasattr(os, "SCHED_IDLE"), reason="Only Linux has an idle class.")
async def test_slow_jobs_use_spare_time_and_raise_their_priority_for_a_while_if_there_is_none(workers, monkeypatch):
    monkeypatch.setattr("bot.core.workers._STARVED_SECONDS", 300)
    assert await workers.run(os.sched_getscheduler, 0) == os.SCHED_IDLE
    assert await workers.run(os.sched_getscheduler, 0, quick=True) == os.SCHED_OTHER

    with monkeypatch.context() as impatient:
        impatient.setattr("bot.core.workers._STARVED_SECONDS", 0.05)
        assert await workers.run(starve_in_spare_time) == "done"
    assert await workers.run(os.sched_getscheduler, 0) == os.SCHED_OTHER

    workers.slow._raised_until -= 3600
    assert await workers.run(os.sched_getscheduler, 0) == os.SCHED_IDLE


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


async def test_a_background_job_never_queues_and_gives_way_to_one_that_is_waited_for(workers):
    background = asyncio.create_task(workers.run(abs, -1, background=True))
    waited_for = asyncio.create_task(workers.run(time.sleep, 600))
    with pytest.raises(Refusal, match="COACH_BUSY"):
        await background
    with pytest.raises(Refusal, match="COACH_BUSY"):
        await workers.run(abs, -2, background=True)
    assert not waited_for.done()
    waited_for.cancel()


async def test_a_starved_background_job_keeps_its_priority_until_someone_waits_behind_it(workers, monkeypatch):
    monkeypatch.setattr("bot.core.workers._STARVED_SECONDS", 0.01)
    background = asyncio.create_task(workers.run(time.sleep, 600, background=True))
    await asyncio.sleep(0.1)
    assert workers.slow.idle_priority
    assert not background.done()
    assert await workers.run(abs, -1) == 1
    with pytest.raises(Refusal, match="COACH_BUSY"):
        await background
    assert (workers.waiting, workers.idle) == (0, False)
