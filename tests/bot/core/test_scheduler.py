"""Claiming, retrying, waking and the repair after a wrong clock, with jobs that only take notes."""

import asyncio
from datetime import timedelta
from functools import partial

import pytest

from bot.core import scheduler as scheduling
from bot.core.scheduler import LEASE, Job, Scheduler, TryLater
from data import timers
from data.timers import Timer
from tests.bot.playing import next_due
from tests.loopback import eventually

TIMER, OTHER = Timer("test"), Timer("other")
HOUR = timedelta(hours=1)


async def wake(services, *keys):
    async with services.database.transaction() as session:
        for key in keys:
            timers.wake(session, key)


async def test_of_several_claimants_each_timer_has_one(services, clock):
    await wake(services, *map(TIMER.of, range(5)))
    claim = partial(timers.claim, services.database.writes, TIMER, clock(), clock() + LEASE, 2, woken=True)
    batches = await asyncio.gather(*(claim() for _ in range(4)))
    assert max(map(len, batches)) == 2
    assert sorted(claim.subject_id for batch in batches for claim in batch) == [0, 1, 2, 3, 4]


async def test_a_job_sets_its_next_time_and_a_wake_during_its_run_is_not_lost(services, clock):
    runs = []

    async def job(_, key):
        runs.append(clock())
        if len(runs) == 1:
            await wake(services, key)
        return clock() + HOUR if len(runs) == 2 else None

    scheduler, start = Scheduler(services, [Job(TIMER, job)]), clock()
    await wake(services, TIMER.of(1))
    for _ in range(4):
        await scheduler.run_due()
        clock.advance(minutes=30)
    assert runs == [start, start, start + HOUR]
    assert await next_due(services, TIMER) is None


async def test_a_wake_that_is_rolled_back_runs_nothing(services):
    with pytest.raises(ZeroDivisionError):
        async with services.database.transaction() as session:
            timers.wake(session, TIMER.of())
            raise ZeroDivisionError
    assert await next_due(services, TIMER) is None


async def test_a_job_that_fails_waits_longer_each_time_and_stops_no_other(services, clock, errors):
    ran = []

    async def job(_, key):
        ran.append(key.subject_id)
        1 / key.subject_id

    scheduler, waits = Scheduler(services, [Job(TIMER, job)]), []
    await wake(services, TIMER.of(0), TIMER.of(1))
    for _ in range(3):
        await scheduler.run_due()
        waits.append((await next_due(services, TIMER) - clock()).seconds)
        clock.advance(seconds=waits[-1])
    assert (sorted(ran), waits) == ([0, 0, 0, 1], [2, 5, 15])
    assert {entry.exc_info[0] for entry in errors} == {ZeroDivisionError}
    errors.clear()


async def test_a_slow_job_keeps_its_lease_and_a_dead_ones_is_taken_over(services, clock):
    ran = []

    async def hang(_, key):
        ran.append("slow")
        await asyncio.Event().wait()

    async def finish(_, key):
        ran.append(key.kind)

    second = Scheduler(services, [Job(TIMER, finish)])
    first = Scheduler(services, [Job(TIMER, hang, background=True), Job(OTHER, finish)])
    await first.start()
    await wake(services, TIMER.of(), OTHER.of())
    await eventually(lambda: len(ran) == 2)
    for _ in range(3):
        clock.advance(seconds=20)
        await first.run_due()

        async def renewed():
            return await next_due(services, TIMER) == clock() + LEASE

        await eventually(renewed)
        await second.run_due()
    assert sorted(ran) == ["other", "slow"]
    await first.stop()
    clock.advance(seconds=30)
    await second.run_due()
    assert ran[2:] == ["test"]


async def test_a_timer_that_a_clock_far_ahead_has_set_is_worked_out_again(services, clock):
    async def job(*_):
        return clock() + HOUR

    scheduler = Scheduler(services, [Job(TIMER, job)])
    await wake(services, TIMER.of())
    await scheduler.run_due()
    for days in (365, -365):
        clock.advance(days=days)
        await scheduler.run_due()
        assert await next_due(services, TIMER) == clock() + HOUR


async def test_an_idle_bot_polls_a_shared_database_ever_more_rarely(services, clock, monkeypatch):
    polls, start = [], clock()

    async def look(_session, _timer, now):
        polls.append(now - start)
        return timers.Outlook(None, False, False)

    monkeypatch.setattr(timers, "look", look)
    monkeypatch.setattr(services.database, "shared", True)
    scheduler = Scheduler(services, [Job(TIMER, None)])
    await scheduler.start()
    while clock() - start < 5 * HOUR:
        await asyncio.sleep(0)
        clock.now += scheduling._TICK
        scheduler._next_tick.cancel()
        scheduler._tick()
    await scheduler.stop()
    assert timedelta(seconds=10) in polls
    assert len(polls) < 20
    assert polls[-1] - polls[-2] == HOUR


async def test_a_retry_waits_as_long_as_it_is_told_to_and_then_goes_before_new_work(services, clock):
    ran, busy = [], TryLater()
    busy.wait = timedelta(seconds=60)

    async def job(_, key):
        ran.append(key.subject_id)
        if len(ran) == 1:
            raise busy

    scheduler = Scheduler(services, [Job(TIMER, job, at_once=1)])
    await wake(services, TIMER.of(9))
    await scheduler.run_due()
    assert await next_due(services, TIMER) == clock() + busy.wait
    clock.now += busy.wait
    async with services.database.transaction() as session:
        timers.wake(session, TIMER.of(1))
        timers.wake(session, TIMER.of(2), first=True)
    await scheduler.run_due()
    assert ran == [9, 9, 2, 1]


async def test_a_job_that_returns_a_past_time_is_not_run_without_a_pause(services, clock):
    runs = []

    async def job(*_):
        runs.append(clock())
        return clock() - HOUR if len(runs) < 50 else None

    scheduler = Scheduler(services, [Job(TIMER, job)])
    await wake(services, TIMER.of())
    await scheduler.run_due()
    assert (len(runs), await next_due(services, TIMER)) == (1, clock() + timedelta(seconds=2))
