"""The tables' timers and the champions, on both databases."""

import asyncio
from datetime import UTC, datetime, timedelta

import pytest

from bot.core import calendar, lifecycle
from bot.core.restores import RESTORED, LostTime
from bot.core.venues import Venues
from bot.features.account.service.accounts import Accounts
from bot.features.admin.service.admin import Admin
from bot.features.champions.service import Champions, reigning_month
from bot.features.daily.service import Dailies
from bot.features.day_table.service.posts import Posts
from bot.features.day_table.service.schedule import Schedule
from bot.features.play.service.dealing import Dealing
from bot.features.play.service.playing import Playing
from data import champions, servers
from data.champions import Holder
from data.games import Result
from data.periods import Period, Span
from tests.bot.conftest import DAY, daily_game, stock_dailies
from tests.bot.playing import actor, admin, exported, play, win_daily
from tests.bot.posting import store

LAST_WEEK = Span.around(Period.WEEK, DAY).before
MINUTE = timedelta(minutes=1)


async def everyone(_):
    return True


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

    for title in await asyncio.gather(*(services[Champions].crown(100, LAST_WEEK, is_member) for _ in "12")):
        assert [champion.user_id for champion in (title.winners if title else [])] == winners


async def test_a_title_is_exported_and_erased_and_goes_to_nobody_else(services):
    await store(services, LAST_WEEK.days[0], [(actor(1), 20), (actor(2), 10)])
    await services[Admin].set_post_channel(admin(), 5100)
    await services[Schedule].table(100, DAY, everyone)
    await champions.hold(services.database.writes, Holder(100, 1, 77))
    [title] = (await services[Posts].table(100, DAY)).titles
    assert [(champion.name, champion.points) for champion in title.winners] == [("Player 1", 20)]
    export = await exported(services, actor(1))
    assert (export["champions"][0]["points"], export["role_holders"][0]["role_id"]) == (20, "77")
    await services[Accounts].delete(actor(1))
    assert (await services[Champions].crown(100, LAST_WEEK, everyone)).winners == []
    assert await champions.holders(services.database.reads, 100) == [Holder(100, 1, 77, erased=True)]


async def test_champions_wait_for_a_game_from_before_a_move_east(services, clock):
    """31 May ends a week and a month."""
    last, schedule, reads = 151, services[Schedule], services.database.reads
    await stock_dailies(services.database, [last])
    await store(services, last, [(actor(1), 0)])
    clock.now = datetime(2026, 5, 31, 15, tzinfo=UTC)
    going = await services[Dailies].open(actor(2))
    await services[Admin].end_season(admin(), 1)
    await services[Admin].set_zone(admin(), "Australia/Sydney")
    await services[Admin].set_post_channel(admin(), 5100)
    final, server = calendar.closes(last, "UTC"), await servers.get(reads, 100)
    assert (
        await schedule.table(100, last + 1, everyone)
        == await services[Champions].name_season(100, 1, everyone)
        == final
    )
    assert await reigning_month(reads, server, clock()) == (Span.around(Period.MONTH, last).before, final)

    await play(services, actor(2), going, daily_game(last).moves)
    await schedule.table(100, last + 1, everyone)
    await services[Champions].name_season(100, 1, everyone)
    titles = [*(await services[Posts].table(100, last + 1)).titles, (await services[Champions].season_title(100, 1))[0]]
    assert [[champion.user_id for champion in title.winners] for title in titles] == [[2]] * 3


async def test_a_table_is_not_put_up_while_a_result_of_its_server_is_being_stored(services):
    """It would neither read the result nor be outdated by it."""
    await stock_dailies(services.database, [DAY])
    record, database = (await services[Dailies].open(actor())).record, services.database
    storing = asyncio.Event()

    async def put_up():
        await storing.wait()
        await services[Schedule].table(100, DAY, everyone)

    putting = asyncio.create_task(put_up())
    async with database.transaction(*await lifecycle.locks(services, record)) as session:
        await lifecycle.finish(services, session, lifecycle.ended(record, Result.WON, services.clock(), 5))
        storing.set()
        done, _ = await asyncio.wait([putting], timeout=0.2)
    await putting
    assert not done


async def test_any_game_resumes_a_paused_post_and_keeps_it_going(services, clock):
    async def posted():
        await services[Schedule].post(100)
        await services[Schedule].table(100, today := calendar.today(clock(), "UTC"), everyone)
        return await services[Posts].table(100, today) is not None

    async def days(count):
        for _ in range(count):
            clock.advance(days=1)
            yield await posted()

    await services[Admin].set_post_channel(admin(), 5100)
    assert await posted()
    assert [day async for day in days(3)] == [True, True, False]
    turn = await services[Dealing].play(actor())
    assert await posted()
    await services[Playing].resign(actor(), turn, sure=True)
    assert [day async for day in days(4)] == [True, True, True, False]


async def test_results_that_come_by_themselves_do_not_keep_a_post_going(services, clock):
    await stock_dailies(services.database)
    await services[Admin].set_post_channel(admin(), 5100)
    await win_daily(services, actor())
    for _ in range(4):
        clock.advance(days=1)
        await win_daily(services, actor(server=None))
        due = await services[Schedule].post(100)
        await services[Schedule].table(100, calendar.today(clock(), "UTC"), everyone)
    assert due is None


@pytest.mark.parametrize(("hours", "named"), [(1, True), (10, False)])
async def test_a_season_whose_end_fell_due_in_the_time_that_a_restore_lost_is_not_named(services, clock, hours, named):
    await store(services, DAY, [(actor(), 20)])
    await services[Admin].end_season(admin(), 1)
    async with services.database.transaction() as session:
        await services.announce(RESTORED, session, LostTime(clock(), clock() + timedelta(hours=hours)))
    assert await champions.seasons_to_name(services.database.reads) == ([(100, 1)] if named else [])


async def test_a_move_west_does_not_reopen_a_month_that_has_its_champions(services, clock):
    await store(services, DAY, [(actor(), 20)])
    clock.now = datetime(2026, 4, 1, 1, tzinfo=UTC)
    await services[Champions].crown(100, Span.around(Period.MONTH, DAY), everyone)
    await services[Admin].set_zone(admin(), "America/Los_Angeles")
    assert await services[Venues].today(actor()) == calendar.today(clock(), "UTC")
