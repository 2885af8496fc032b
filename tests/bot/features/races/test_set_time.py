"""A race at a set time: what is posted, and who is told."""

from dataclasses import replace
from datetime import timedelta

import discord
import pytest
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from bot.core.actor import Actor
from bot.features.account.service.accounts import Accounts
from bot.features.admin.service.admin import Admin
from bot.features.play.service.playing import Playing
from bot.features.races.jobs import race_note
from bot.features.races.service.making import Making
from bot.features.races.service.races import Races
from bot.features.races.service.racing import Racing
from data import outbox, races
from data.races import RACE_NOTE, RaceStage, Repeat
from tests.bot.features.races.nights import DAY, EIGHT, POSTS, daily_race
from tests.bot.features.races.test_races import at, later, pings, play_in
from tests.bot.features.races.test_service import ADA, BO
from tests.bot.playing import admin, exported
from tests.bot.posting import post_here
from tests.bot.reading import buttons, text


async def test_a_round_does_not_run_out_before_it_is_announced(services, clock):
    race = await daily_race(services)
    for racer in (ADA, BO):
        await services[Racing].join(racer, race.id)
    clock.now = EIGHT
    await services[Races].current(race.id)
    clock.advance(minutes=11)
    race = await services[Races].current(race.id)
    assert race.stage is RaceStage.RUNNING
    assert await services[Making].bring_back(ADA, race.id, POSTS) is None, "the post and its pings still go out"
    early = (await services[Racing].play(ADA, race.id)).record
    clock.advance(minutes=4)
    assert await services[Races].announce(race.key)
    closes = clock() + timedelta(minutes=10)
    assert (await services[Races].current(race.id)).due_at == closes
    assert (await services[Playing].owned(ADA, early.id)).expires_at == closes


async def test_a_maker_who_has_not_joined_hands_the_race_on_when_they_delete_their_data(services):
    race, _ = await services[Making].make(ADA, POSTS, 1, 10, EIGHT)
    await services[Racing].join(BO, race.id)
    assert len((await exported(services, ADA))["races"]) == 1
    await services[Accounts].delete(ADA)
    assert (await services[Races].current(race.id)).maker_id == BO.user_id


async def lobby_of_two(world, **options):
    lobby = (await world.one.slash("race", start="20:00", **options)).response
    for player in (world.one, world.two):
        await player.click(lobby, "Join")
    return lobby


@pytest.mark.parametrize(
    ("deed", "words"), [("too few", "Too few joined"), ("down", "I was offline"), ("call off", "called off")]
)
async def test_those_who_joined_are_told_when_a_race_falls_through(world, deed, words):
    lobby = await world.one.slash("race", start="20:00")
    await world.two.click(lobby, "Join")
    if deed == "call off":
        await world.one.click(await world.one.click(lobby, "Call off"), "Call off")
    await later(world, hours=7 if deed == "down" else 5)
    assert (pings(world), words in text(world.posts()[-1])) == ([["Two"]], True)
    await world.services[Accounts].delete(at(world, world.two))
    await later(world)
    assert str(world.two.id) not in text(world.posts()[-1])


async def test_a_hidden_racer_hears_by_dm_that_their_race_fell_through(services, clock):
    race = await daily_race(services)
    await services[Racing].join(ADA, race.id)
    await services[Admin].set_hidden(admin(), ADA.user_id, "Ada", True)
    clock.now = EIGHT
    await services[Races].current(race.id)
    key = RACE_NOTE.of(ADA.user_id, race.id)
    assert (await outbox.get(services.database.reads, key)).user_id == ADA.user_id
    assert "Too few joined" in (await race_note(services, key)).text


async def test_on_its_day_the_dailys_table_has_a_line_for_a_race_that_everyone_can_see(world):
    await post_here(world)
    await world.one.slash("daily")
    await later(world)
    table = world.posts()[-1]
    everyone = Overwrite(world.guild.id, OverwriteType.ROLE, 0, discord.Permissions(view_channel=True).value)
    staff, nights = world.guild.create_text_channel("staff"), world.guild.create_text_channel("nights")
    world.env.backend.set_overwrite(staff.id, everyone)
    await world.env.settle()
    host = replace(at(world, world.one), manages_server=True)
    for channel, start in ((staff, EIGHT), (nights, EIGHT + DAY)):
        await world.services[Making].make(replace(host, channel_id=channel.id), POSTS, 1, 10, start)
    await later(world, minutes=1)
    assert "Join" not in buttons(table)
    race, _ = await world.services[Making].make(replace(host, channel_id=nights.id), POSTS, 1, 10, EIGHT, Repeat.WEEKLY)
    await later(world, minutes=1)
    assert f"**Weekly race** · <t:{EIGHT.timestamp():.0f}:t> · <#{nights.id}>" in text(table)
    joined = await world.two.click(table, "Join")
    assert (joined.ephemeral, "You are in the race" in text(joined)) == (True, True)
    assert await races.racer(world.database.reads, race.id, world.two.id)
    await later(world, hours=5)
    assert "Join" not in buttons(table)


async def test_on_a_lobby_that_has_fallen_behind_join_is_play(world):
    lobby = await lobby_of_two(world)
    world.clock.now = EIGHT
    assert "Resign" in buttons(await world.join("Late").click(lobby, "Join"))


async def test_a_hundred_racers_are_pinged_once_and_a_hidden_one_by_dm(world):
    await lobby_of_two(world, rounds=2)
    [race] = await races.open_in(world.database.reads, world.channel.id)
    for n in range(98):
        await world.services[Racing].join(Actor(2**62 + n, "<" * 32, world.channel.id, world.guild.id), race.id)
    await world.services[Admin].set_hidden(replace(at(world, world.one), manages_server=True), world.two.id, "", True)
    await later(world, hours=5)
    posts = [r for r in world.env.http_requests if r.method == "POST" and r.path.endswith("/messages")]
    [public] = [post.json for post in posts if str(world.channel.id) in post.path]
    pinged = set(map(int, public["allowed_mentions"]["users"]))
    assert pinged == {world.one.id, *range(2**62, 2**62 + 98)}
    assert all(f"<@{user_id}>" in str(public) for user_id in pinged)
    assert str(world.two.id) not in str(public)
    [direct] = [post.json for post in posts if str(world.channel.id) not in post.path]
    assert "Play round 1" in str(direct)


async def test_a_start_that_discord_keeps_failing_is_late_but_has_its_full_time(world):
    await lobby_of_two(world)
    world.env.inject_error("POST", "/channels/*", status=403, code=40333, times=2)
    for hours in (5, 1, 1):
        await later(world, hours=hours)
    assert f"<t:{(world.clock() + timedelta(minutes=10)).timestamp():.0f}:R>" in text(world.posts()[-1])
    assert f"<@{world.two.id}>" in text(world.posts()[-1])


async def test_a_start_that_may_no_longer_be_posted_can_be_reached_from_the_lobby(world):
    lobby = await lobby_of_two(world)
    world.env.inject_error("POST", "/channels/*", status=403, code=50013, times=None)
    await later(world, hours=5)
    assert play_in(await world.two.click(lobby, "Standings"))
    await later(world, minutes=10)
    assert await races.open_in(world.database.reads, world.channel.id) == []
