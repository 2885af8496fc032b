"""The sums and streaks that are stored for speed agree with the games, and can be rebuilt from them."""

import random

import pytest
from sqlalchemy import delete, update

from bot.core import calendar
from bot.core.erasure import Erasure
from bot.core.restores import LostTime
from bot.features.rankings.service.rankings import Rankings
from bot.features.rankings.service.roll_call import RollCall
from bot.features.rankings.service.upkeep import excuse_lost_time
from data import privacy
from data.backends.statement import Statement
from data.games import Kind
from data.periods import Period
from data.rankings import streaks
from data.rankings import tables as tables
from data.upkeep.recount import miscounted, recount
from tests.bot.features.rankings.histories import SKIPPED, store_dailies
from tests.bot.features.rankings.random_history import START
from tests.bot.features.rankings.reckoning import DAY, Person, Played
from tests.bot.playing import actor


async def test_a_long_streak_is_the_same_with_and_without_its_stored_copy(services, clock):
    chance, person, reads = random.Random(0), Person(), services.database.reads
    scores = [SKIPPED if chance.random() < 0.08 else 1 for _ in range(150)]
    await store_dailies(services.database, actor(server=None), 1, scores)
    for when in (calendar.date_of(day) for day, score in enumerate(scores, 1) if score != SKIPPED):
        person.dailies[when] = Played(1, "daily", when, ended=START, played_out=True)
    clock.now = calendar.at(151, "UTC", 13 * 60)
    for away in ([], range(20, 150)):
        if away:
            lost = LostTime(calendar.at(away[1], "UTC"), calendar.at(away[-2], "UTC", 11 * 60))
            async with services.database.transaction() as session:
                await excuse_lost_time(session, lost)
            person.excused = set(map(calendar.date_of, away))
        recent, whole = [await streaks.of_player(reads, 1, clock.now, since) for since in (None, 1)]
        assert (min(recent.after) > 100) is (not away)
        assert recent.current == whole.current
        assert (recent.current.length, recent.current.rests) == person.streak(clock.now)


async def test_a_recount_trusts_no_stored_copy_of_a_streak(services, clock, database_target):
    await store_dailies(services.database, actor(), 1, [1] * 60)
    clock.now = calendar.at(61, "UTC")
    await services.database.writes.run(Statement(update(tables.past_streaks).values(length=0)))
    assert (await streaks.of_player(services.database.reads, 1, clock.now)).current.length < 60
    await recount(database_target, [100])
    assert (await streaks.of_player(services.database.reads, 1, clock.now)).current.length == 60


async def test_what_is_stored_is_rebuilt_from_the_games(history, database_target):
    await history.live(40)
    entered, totals = tables.entries, tables.totals
    for damage in (
        update(entered).where(entered.c.kind == Kind.FREE.value).values(score=24),
        update(entered).where(entered.c.run > 0).values(run=9),
        update(totals).values(points=totals.c.points + 1),
        delete(totals).where(totals.c.period == Period.WEEK.value),
        update(tables.day_scores).values(players=7),
        update(tables.forms).values(points=99),
        update(tables.participants).values(average=1, streak=99),
    ):
        await history.database.writes.run(Statement(damage.where(damage.table.c.server_id == 100)))
        assert await miscounted(database_target) == [100]
        await recount(database_target, [100])
    assert await miscounted(database_target) == []
    await history.check_boards(100, [history.ledgers[100].today(history.clock.now) - DAY])


@pytest.mark.parametrize("late", ["an old menu", "a roll call"])
async def test_leaving_the_rankings_after_a_deletion_stores_nothing(services, clock, late):
    await store_dailies(services.database, actor(), 1, [1] * 60)
    clock.now = calendar.at(61, "UTC")

    async def deletes_and_leaves(user_id):
        await services[Erasure].delete(user_id)
        return False

    if late == "a roll call":
        assert await services[RollCall].ask(100, [1], deletes_and_leaves)
    else:
        await services[Erasure].delete(1)
        await services[Rankings].leave(actor(), 100)
    assert not await privacy.has_any(services.database.reads, 1)
