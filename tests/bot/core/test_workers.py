import asyncio
import logging
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from bot.core.refusals import Refusal
from bot.core.workers import MAX_QUEUED, WorkerDied, Workers, run_apart
from tests.loopback import eventually


def is_gone(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return True
    return False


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


async def test_a_terminal_s_ctrl_c_does_not_reach_a_worker(workers):
    assert await workers.run(os.getpgid, 0) != os.getpgid(0)


async def test_a_worker_stays_while_it_has_jobs_and_leaves_when_it_is_idle(workers, monkeypatch, caplog):
    monkeypatch.setattr(workers.slow, "stays", 0.05)
    first, _, later = await asyncio.gather(
        *(workers.run(*job) for job in [[os.getpid], [time.sleep, 0.2], [os.getpgid, 0]])
    )
    assert first == later
    await eventually(lambda: is_gone(first))
    assert await workers.run(os.getpid) != first
    assert not caplog.records


async def test_a_new_job_ends_the_wait_before_a_worker_leaves(workers):
    await workers.run(abs, 1)
    first_wait = workers.slow._leaving
    await workers.run(abs, 2)
    assert first_wait.cancelled()


async def test_numpy_gets_one_thread_in_a_worker(workers, monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "8")
    assert await workers.run(os.getenv, "OPENBLAS_NUM_THREADS") == "1"


async def test_an_error_or_stray_output_leaves_the_worker_fit_for_the_next_job(workers):
    first = await workers.run(os.getpid)
    with pytest.raises(ValueError, match="invalid literal"):
        await workers.run(int, "x")
    await workers.run(print, "stray")
    assert await workers.run(os.getpid) == first


async def test_a_worker_imports_from_where_the_bot_does(workers, tmp_path, monkeypatch):
    (tmp_path / "only_here.py").write_text("def answer():\n    return 42\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert await workers.run(__import__("only_here").answer) == 42


def test_a_worker_does_not_outlive_a_killed_bot():
    script = """
import asyncio, os
from bot.core.workers import Workers
async def main():
    workers = Workers()
    print(await workers.run(abs, -7), flush=True)
    os._exit(0)
asyncio.run(main())
"""
    # The worker holds the error output too, so this returns only once it has ended.
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=Path(__file__).parents[3], capture_output=True, timeout=60
    )
    assert (done.stdout.strip(), done.stderr) == (b"7", b"")


async def test_work_that_is_run_apart_sends_back_its_result_and_its_log_and_ends(caplog):
    assert await run_apart(asyncio.sleep, 0, "slept") == "slept"
    await run_apart(logging.getLogger("far.away").warning, "%d%% done", 50)
    assert caplog.record_tuples == [("far.away", logging.WARNING, "50% done")]
    pid = await run_apart(os.getpid)
    await eventually(lambda: is_gone(pid))


async def test_a_job_that_always_kills_its_worker_fails_alone(workers):
    fatal, innocent = await asyncio.gather(workers.run(os._exit, 1), workers.run(abs, -3), return_exceptions=True)
    assert isinstance(fatal, WorkerDied)
    assert innocent == 3


@pytest.mark.skipif(not hasattr(os, "SCHED_IDLE"), reason="Only Linux has an idle class.")
async def test_only_work_that_nobody_waits_for_has_a_lower_priority(workers):
    for quick in (True, False):
        assert await workers.run(os.sched_getscheduler, 0, quick=quick) == os.SCHED_BATCH
        assert await workers.run(os.nice, 0, quick=quick) == os.nice(0)
    starting = asyncio.create_task(workers.run(time.sleep, 600, background=True))
    # Asked from outside, since on a busy machine the process may get no time to answer.
    pid = await eventually(lambda: workers.background.pid)
    await eventually(lambda: os.sched_getscheduler(pid) == os.SCHED_IDLE)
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
    stuck, behind = (asyncio.create_task(workers.run(*job, background=True)) for job in [(time.sleep, 600), (abs, -1)])
    await asyncio.sleep(0)
    assert await workers.run(abs, -1) == await behind == 1
    workers.close()
    with pytest.raises(Refusal, match="RESTARTING"):
        await stuck


async def test_a_slow_job_takes_the_place_of_a_background_one_which_is_then_done_again(workers, monkeypatch, caplog):
    # At the normal priority, so that a busy machine lets it finish.
    monkeypatch.setattr(workers.background, "_idle_priority", False)
    unasked = asyncio.create_task(workers.run(os.getpgid, 0, background=True))
    await asyncio.sleep(0)
    await asyncio.sleep(0)
    interrupted = workers.background.pid
    asked = await workers.run(os.getpid)
    assert await unasked not in (interrupted, asked)
    assert workers.slow.pid is None
    await eventually(lambda: is_gone(interrupted) and is_gone(asked))
    assert not caplog.records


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
