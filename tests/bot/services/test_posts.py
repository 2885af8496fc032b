"""The tables' timers and the champions, on both databases."""

import asyncio
from datetime import UTC, datetime, timedelta

import pytest

from bot.services import calendar, lifecycle
from bot.services.champions import reigning_month
from data import champions, post_timers, servers
from data.champions import Holder
from data.games import Result
from data.periods import Period, Span
from data.post_timers import Job
from tests.bot.conftest import DAY, daily_game, stock_dailies
from tests.bot.posting import store
from tests.bot.services.playing import actor, admin, exported, play

LAST_WEEK = Span.around(Period.WEEK, DAY).before
MINUTE = timedelta(minutes=1)


async def everyone(_):
    return True


async def test_a_timer_has_one_runner_and_a_change_during_its_run_is_not_lost(database, clock):
    writes, now = database.writes, clock()
    await post_timers.wake(writes, 100, Job.ROLE)
    timer = await post_timers.next_due(writes)
    claims = await asyncio.gather(*(post_timers.claim(writes, timer, now, now + MINUTE) for _ in range(3)))
    assert sorted(claims) == [False, False, True]
    await post_timers.wake(writes, 100, Job.ROLE)
    assert (await post_timers.next_due(writes)).due_at == now + MINUTE
    await post_timers.release(writes, timer, now, None)
    again = await post_timers.next_due(writes)
    assert again.due_at < now
    assert await post_timers.claim(writes, again, now, now + MINUTE)
    await post_timers.release(writes, again, now, None)
    assert await post_timers.next_due(writes) is None


@pytest.mark.parametrize(
    ("scores", "left", "winners"),
    [
        ([20, 20, 19], {1}, [2]),
        ([20, 19, 19, 3], {1}, [2, 3]),
        ([0, None], set(), [1]),
        ([20, None], {1}, []),
        ([7] * 101 + [6], set(), list(range(1, 102))),
    ],
)
async def test_the_champions_are_the_best_winners_who_are_still_members(services, scores, left, winners):
    await store(services, LAST_WEEK.days[0], [(actor(user), score) for user, score in enumerate(scores, 1)])

    async def is_member(user_id):
        return user_id not in left

    for title in await asyncio.gather(*(services.schedule.champions.crown(100, LAST_WEEK, is_member) for _ in "12")):
        assert [champion.user_id for champion in (title.champions if title else [])] == winners


async def test_a_title_is_exported_and_erased_and_goes_to_nobody_else(services):
    await store(services, LAST_WEEK.days[0], [(actor(1), 20), (actor(2), 10)])
    await services.admin.set_post_channel(admin(), 5100)
    await services.schedule.table(100, DAY, everyone)
    await champions.hold(services.database.writes, Holder(100, 1, 77))
    [title] = (await services.posts.table(100, DAY)).titles
    assert [(champion.name, champion.points) for champion in title.champions] == [("Player 1", 20)]
    export = await exported(services, actor(1))
    assert (export["champions"][0]["points"], export["role_holders"][0]["role_id"]) == (20, "77")
    await services.accounts.delete(actor(1))
    assert (await services.schedule.champions.crown(100, LAST_WEEK, everyone)).champions == []
    assert await champions.holders(services.database.reads, 100) == [Holder(100, 1, 77, erased=True)]


async def test_champions_wait_for_a_game_from_before_a_move_east(services, clock):
    """31 May ends a week and a month."""
    last, schedule, reads = 151, services.schedule, services.database.reads
    await stock_dailies(services.database, [last])
    await store(services, last, [(actor(1), 0)])
    clock.now = datetime(2026, 5, 31, 15, tzinfo=UTC)
    going = await services.dailies.open(actor(2))
    await services.admin.end_season(admin(), 1)
    await services.admin.set_zone(admin(), "Australia/Sydney")
    await services.admin.set_post_channel(admin(), 5100)
    final, server = calendar.closes(last, "UTC"), await servers.get(reads, 100)
    assert await schedule.table(100, last + 1, everyone) == await schedule.season(100, 1, 5100, everyone) == final
    assert await reigning_month(reads, server, clock()) == (Span.around(Period.MONTH, last).before, final)

    await play(services, actor(2), going, daily_game(last).moves)
    await schedule.table(100, last + 1, everyone)
    await schedule.season(100, 1, 5100, everyone)
    titles = [*(await services.posts.table(100, last + 1)).titles, await services.posts.season(100, 1)]
    assert [[champion.user_id for champion in title.champions] for title in titles] == [[2]] * 3


async def test_a_table_is_not_put_up_while_a_result_of_its_server_is_being_stored(services):
    """It would neither read the result nor be outdated by it."""
    await stock_dailies(services.database, [DAY])
    record, database = (await services.dailies.open(actor())).record, services.database
    storing = asyncio.Event()

    async def put_up():
        await storing.wait()
        await services.schedule.table(100, DAY, everyone)

    putting = asyncio.create_task(put_up())
    async with database.transaction(*await lifecycle.locks(database, record)) as session:
        await lifecycle.finish(session, lifecycle.ended(record, Result.WON, services.clock(), 5))
        storing.set()
        done, _ = await asyncio.wait([putting], timeout=0.2)
    await putting
    assert not done


async def test_any_game_resumes_a_paused_post_and_keeps_it_going(services, clock):
    async def posted():
        await services.schedule.post(100)
        await services.schedule.table(100, today := calendar.today(clock(), "UTC"), everyone)
        return await services.posts.table(100, today) is not None

    async def days(count):
        for _ in range(count):
            clock.advance(days=1)
            yield await posted()

    await services.admin.set_post_channel(admin(), 5100)
    assert await posted()
    assert [day async for day in days(3)] == [True, True, False]
    turn = await services.dealing.play(actor())
    assert await posted()
    await services.playing.resign(actor(), turn, sure=True)
    assert [day async for day in days(4)] == [True, True, True, False]


async def test_a_move_west_does_not_reopen_a_month_that_has_its_champions(services, clock):
    await store(services, DAY, [(actor(), 20)])
    clock.now = datetime(2026, 4, 1, 1, tzinfo=UTC)
    await services.schedule.champions.crown(100, Span.around(Period.MONTH, DAY), everyone)
    await services.admin.set_zone(admin(), "America/Los_Angeles")
    assert await services.dailies.today(actor()) == calendar.today(clock(), "UTC")
