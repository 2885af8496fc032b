"""A season's table and its champion."""

from dataclasses import replace

import pytest

from bot.features.admin.service.doubts import Doubts
from bot.features.races.jobs import winnings
from bot.features.races.service.making import Making
from bot.features.races.service.races import Races
from bot.features.races.service.racing import Racing
from bot.features.rankings.service.rankings import Rankings
from data import race_rounds, races
from data.races import RaceStage, Repeat
from data.rankings import membership
from tests.bot.features.races.nights import EIGHT, POSTS, daily_race, night, open_races, table
from tests.bot.features.races.test_races import at, later
from tests.bot.features.races.test_service import ADA, BO, CY, WON, finish
from tests.bot.playing import admin, run_timers
from tests.bot.reading import alt_texts, buttons, text


async def test_a_night_that_nobody_plays_is_not_one_of_the_eight(services, deals):
    race = await daily_race(services)
    for racer in (ADA, BO):
        await services[Racing].join(racer, race.id)
    assert (await night(services, deals, (), ())).stage is RaceStage.LAPSED
    assert [(each.night, each.quiet) for each in await open_races(services)] == [(1, 1)]


async def test_a_season_drops_each_racers_worst_nights_and_ends_after_eight(services, deals):
    await daily_race(services)
    await night(services, deals, (ADA,), (CY,))
    await night(services, deals, (ADA, BO), ())
    assert await table(services) == (2, [(1, 1, 1), (1, 2, 1), (3, 3, 0)]), "a missed night has cost Bo nothing"
    await night(services, deals, (BO,), (ADA,))
    await night(services, deals, (BO,), (ADA,))
    assert await table(services) == (4, [(1, 2, 3), (2, 1, 2), (3, 3, 0)])
    for number in range(5, 9):
        await run_timers(services, "race winners")
        assert (await winnings(services.database.reads, BO.user_id)).titles == 0
        final = await night(services, deals, (), (ADA, BO))
        assert (final.night, (await services[Races].sheet(final.id)).table.counted) == (number, max(4, number - 2))
    assert await table(services) == (0, [])
    await night(services, deals, (ADA,), (BO,))
    assert await table(services) == (1, [(1, 1, 1), (2, 2, 0)])
    await membership.leave(services.database.writes, 100, BO.user_id)
    assert [row.user_id for row in (await services[Races].sheet(final.id)).table.leaders] == [BO.user_id]
    await run_timers(services, "race winners")
    assert [(await winnings(services.database.reads, at.user_id)).titles for at in (ADA, BO)] == [0, 1]


async def test_the_final_names_a_champion_and_a_fresh_table_begins(world, deals):
    deals.append(WON["code"])
    host = replace(at(world, world.one), manages_server=True)
    race, _ = await world.services[Making].make(host, POSTS, 1, 10, EIGHT, Repeat.WEEKLY)
    await races.put(world.database.writes, replace(race, night=8))
    lobby = await world.one.slash("race")
    assert "Race 8 of 8 · the final" in text(lobby)
    for racer in (world.one, world.two):
        await racer.click(lobby, "Join")
    await later(world, hours=5)
    await finish(world.services, at(world, world.one), race.id, WON)
    await finish(world.services, at(world, world.two), race.id)
    await later(world)
    await later(world)
    *_, final, lobby = world.posts()
    assert "Champion of the season: One" in text(final)
    assert all("final ranking" in text(shown) for shown in (final, await world.two.click(final, "Season ranking")))
    assert alt_texts(final) == [f"A prize in a laurel wreath, over the winning total of {WON['score']}."]
    assert ("Race 1 of 8" in text(lobby), "One" in text(lobby)) == (True, False)


async def test_someone_who_leaves_the_server_leaves_the_table_and_cannot_race_on(world):
    host, racers = replace(at(world, world.one), manages_server=True), (world.one, world.two)
    race, _ = await world.services[Making].make(host, POSTS, 1, 10, EIGHT, Repeat.WEEKLY)
    for racer in racers:
        await world.services[Racing].join(at(world, racer), race.id, every_night=True)
    await later(world, hours=5)
    for racer in racers:
        await finish(world.services, at(world, racer), race.id)
    await later(world)
    await later(world)
    [lobby] = [post for post in world.posts() if "Join" in buttons(post)]
    assert "Two" in text(lobby)
    world.guild.remove_member(world.two.actor)
    await later(world, days=1)
    assert ("One" in text(lobby), "Two" in text(lobby)) == (True, False)
    assert await world.services[Races].joined(at(world, world.two)) == []


@pytest.mark.parametrize("comes_back", ["joins", "plays"])
async def test_a_racer_who_left_the_rankings_is_back_once_they_join_or_play(services, deals, comes_back):
    race = await daily_race(services)
    for racer in (ADA, BO):
        await services[Racing].join(racer, race.id, every_night=True)
    await services[Rankings].leave(BO, BO.server_id)
    if comes_back == "joins":
        await services[Racing].join(BO, race.id)
    else:
        services.clock.now = race.starts_at
        await services[Racing].play(BO, race.id)
    assert await membership.gone(services.database.reads, BO.server_id) == set()


async def test_joining_every_race_from_another_server_puts_nobody_in_that_servers_rankings(services):
    race = await daily_race(services)
    await services[Racing].join(ADA, race.id)
    await services[Racing].join(replace(ADA, server_id=999, channel_id=998), race.id, every_night=True)
    assert await membership.servers_of(services.database.reads, ADA.user_id) == [ADA.server_id]


async def test_a_struck_game_leaves_the_table_until_it_is_put_back(services, deals):
    await daily_race(services)
    race = await night(services, deals, (ADA, BO), ())
    game = await race_rounds.game_of(services.database.reads, race, ADA.user_id)
    for struck, rows in ((True, [(1, 2, 1)]), (False, [(1, 1, 1), (1, 2, 1)])):
        await services[Doubts].strike(admin(), game.id, struck)
        assert await table(services) == (1, rows)
