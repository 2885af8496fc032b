"""The tables' timers and the champions, on both databases."""

import asyncio
from datetime import timedelta

import pytest

from data import champions, post_timers
from data.champions import Holder
from data.periods import Period, Span
from data.post_timers import Job
from tests.bot.conftest import DAY
from tests.bot.posting import store
from tests.bot.services.playing import actor, admin, exported

LAST_WEEK = Span.around(Period.WEEK, DAY).before
MINUTE = timedelta(minutes=1)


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
    async def is_member(_):
        return True

    await store(services, LAST_WEEK.days[0], [(actor(1), 20), (actor(2), 10)])
    await services.admin.set_post_channel(admin(), 5100)
    await services.schedule.table(100, DAY, is_member)
    await champions.hold(services.database.writes, Holder(100, 1, 77))
    [title] = (await services.posts.table(100, DAY)).titles
    assert [(champion.name, champion.points) for champion in title.champions] == [("Player 1", 20)]
    export = await exported(services, actor(1))
    assert (export["champions"][0]["points"], export["role_holders"][0]["role_id"]) == (20, "77")
    await services.accounts.delete(actor(1))
    assert (await services.schedule.champions.crown(100, LAST_WEEK, is_member)).champions == []
    assert await champions.holders(services.database.reads, 100) == [Holder(100, 1, 77, erased=True)]
