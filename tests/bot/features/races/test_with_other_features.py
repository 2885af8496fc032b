"""Where races meet other features: trophies, strikes, deletions, a restore, and the day's table."""

from dataclasses import replace
from datetime import timedelta

import pytest

from bot.core.erasure import Erasure
from bot.core.restores import LostTime, make_up_for
from bot.features.admin.service.doubts import Doubts
from bot.features.races.jobs import line_on_day_table
from bot.features.races.service.making import Making
from bot.features.races.service.races import Races
from bot.features.races.service.series import Series
from bot.locales import words
from data import EVERYTHING, outbox, race_wins
from data.race_wins import WINNERS
from data.races import RaceStage
from data.rankings import membership
from tests.bot.conftest import DAY
from tests.bot.features.races.nights import EIGHT, POSTS, daily_race, entered, night
from tests.bot.features.races.test_service import ADA, BO, CY, WON, finish, started
from tests.bot.playing import admin, run_timers


async def wins(services):
    await run_timers(services, WINNERS.kind)
    return [tuple(await race_wins.of_player(services.database.reads, at.user_id)) for at in (ADA, BO)]


async def restored(services, since):
    async with services.database.transaction(EVERYTHING) as session:
        await make_up_for(services, session, LostTime(since, services.clock()))


async def test_a_struck_game_wins_nothing_until_it_is_put_back(services, deals):
    deals.append(WON["code"])
    race_id = await started(services, ADA, BO)
    game = (await finish(services, ADA, race_id, WON, 10)).record
    await finish(services, BO, race_id, WON, 20)
    for struck, winner, expected in ((True, BO, [(0, 0), (1, 0)]), (False, ADA, [(1, 0), (0, 0)])):
        await services[Doubts].strike(admin(), game.id, struck)
        sheet = await services[Races].sheet(race_id)
        assert [sheet.standings(1, 1)[0].racer.user_id, sheet.best(1)[0].user_id] == [winner.user_id] * 2
        assert await wins(services) == expected


async def test_a_champion_who_missed_the_final_has_the_title_until_they_delete_their_data(services, deals):
    await daily_race(services)
    for winners, losers in [((ADA,), (BO,))] * 2 + [((), (BO, CY))] * 5 + [((BO,), (CY,))]:
        await night(services, deals, winners, losers)
    assert await wins(services) == [(2, 1), (1, 0)]
    await membership.leave(services.database.writes, ADA.server_id, ADA.user_id)
    await services[Erasure].delete(CY.user_id)
    assert await wins(services) == [(2, 1), (1, 0)], "leaving the server after the final costs no title"
    await services[Erasure].delete(ADA.user_id)
    assert await wins(services) == [(0, 0), (1, 1)]


async def test_a_deletion_that_a_restore_repeats_gives_no_race_a_winner(services, clock, deals):
    deals.append(WON["code"])
    race_id, since = await started(services, ADA, BO, CY), clock()
    await finish(services, ADA, race_id, WON)
    clock.advance(days=1)
    await services[Erasure].repeat({"deletion-1-a": CY.user_id})
    await restored(services, since)
    assert (await services[Races].current(race_id)).stage is RaceStage.CALLED_OFF


@pytest.mark.parametrize(("minutes_left", "posts"), [(20, 1), (10, 0)])
async def test_a_lobby_whose_last_post_fell_in_the_lost_time_is_not_posted_again(services, clock, minutes_left, posts):
    race, since = await daily_race(services), clock()
    clock.now = EIGHT - timedelta(minutes=minutes_left)
    await restored(services, since)
    clock.now = EIGHT - timedelta(minutes=1)
    assert (await services[Races].current(race.id)).part == posts


async def test_resuming_keeps_those_who_joined_every_night_and_posts_only_its_own_answer(services):
    race = await daily_race(services)
    await services[Series].join(ADA, race.id, every_night=True)
    await services[Series].join(BO, race.id)
    services.clock.advance(days=-1)
    assert not (await services[Series].stop(admin(), race.id)).is_open
    lobby = await services[Series].resume(admin(), race.id)
    assert await entered(services) == {ADA.user_id}
    assert await outbox.get(services.database.reads, (await services[Races].current(lobby.id)).key) is None


@pytest.mark.parametrize("in_the_open", [True, False])
async def test_a_process_that_lacks_the_servers_shard_still_lists_an_open_race_on_the_days_table(world, in_the_open):
    maker = replace(ADA, in_the_open=lambda: in_the_open)
    assert world.bot.get_guild(maker.server_id) is None
    await world.services[Making].make(maker, POSTS, 1, 10, EIGHT)
    assert len(await line_on_day_table(world.services, words("en"), maker.server_id, DAY)) == in_the_open
