"""What someone who may not write in a race's channel sets off, and how the other racers still get their news."""

from dataclasses import replace

import pytest

from bot.features.admin.service.admin import Admin
from bot.features.races.jobs import race_note
from bot.features.races.service.making import Making
from bot.features.races.service.races import Races
from bot.features.races.service.racing import Racing
from bot.features.races.service.series import Series
from bot.features.races.service.sheet import RaceReason
from data import outbox
from data.races import RACE_NOTE, RaceStage
from tests.bot.features.races.nights import DAY, EIGHT, POSTS, daily_race
from tests.bot.features.races.test_service import ADA, BO, finish, refused
from tests.bot.playing import admin

NOT_WRITING = pytest.mark.parametrize("how", [{"may_write": False}, {"channel_id": ADA.channel_id + 1}])


async def dm_to(services, racer, race):
    """The text of the DM that waits for a racer, or None."""
    key = RACE_NOTE.of(racer.user_id, race.id)
    return (await race_note(services, key)).text if await outbox.get(services.database.reads, key) else None


async def running(services, rounds):
    race, _ = await services[Making].make(ADA, POSTS, rounds, 10)
    await services[Racing].join(BO, race.id)
    await services[Racing].start(ADA, race.id)
    race = await services[Races].current(race.id)
    await outbox.remove(services.database.writes, race.key)
    return race


@NOT_WRITING
async def test_their_last_move_does_not_keep_the_next_round_from_a_racer_who_waits_for_it(services, how):
    first = await running(services, rounds=2)
    for racer in (ADA, replace(BO, **how)):
        await finish(services, racer, first.id)
    second = await services[Races].current(first.id)
    assert (second.round, second.part) == (2, first.part + 1)


@pytest.mark.parametrize(("how", "posts"), [({}, 4), ({"may_write": False}, 0), ({"channel_id": 1}, 0)])
async def test_playing_on_alone_posts_nothing_unless_the_racer_may_write(services, clock, how, posts):
    race = await running(services, rounds=5)
    await finish(services, BO, race.id)
    clock.advance(minutes=10)
    second = await services[Races].current(race.id)
    for _ in range(4):
        await finish(services, replace(BO, **how), race.id)
    ended = await services[Races].current(race.id)
    assert (ended.stage, ended.part - second.part) == (RaceStage.OVER, posts)


@NOT_WRITING
async def test_their_call_off_reaches_the_racers_by_dm(services, how):
    race, _ = await services[Making].make(ADA, POSTS, 1, 10, EIGHT)
    await services[Racing].join(BO, race.id)
    assert (await services[Racing].call_off(replace(ADA, **how), race.id, sure=True)).key == race.key
    assert "called off" in await dm_to(services, BO, race)


@pytest.mark.parametrize(("how", "posts"), [({}, 1), ({"may_write": False}, 0), ({"channel_id": 1}, 0)])
async def test_a_stop_is_told_by_a_post_or_by_dm_but_never_both(services, clock, how, posts):
    race = await daily_race(services)
    await services[Series].join(BO, race.id)
    clock.now -= DAY
    assert (await services[Series].stop(replace(admin(), **how), race.id)).part - race.part == posts
    assert (await dm_to(services, BO, race) is None) == posts


async def test_where_the_bot_may_no_longer_post_a_racer_hears_by_dm_that_too_few_joined(services, clock):
    race = await daily_race(services)
    await services[Series].join(BO, race.id)
    await services[Admin].set(admin(), public_channels=(1,))
    clock.now = EIGHT
    assert (await services[Races].current(race.id)).key == race.key
    assert "Too few joined" in await dm_to(services, BO, race)


async def test_a_race_is_not_started_from_another_channel_where_its_maker_may_write(services):
    race, _ = await services[Making].make(ADA, POSTS, 1, 10)
    await services[Racing].join(BO, race.id)
    elsewhere = replace(ADA, channel_id=ADA.channel_id + 1)
    assert await refused(services[Racing].start(elsewhere, race.id)) is RaceReason.RACE_ELSEWHERE
