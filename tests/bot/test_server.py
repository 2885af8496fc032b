import asyncio
from datetime import UTC, datetime

import discord
import pytest
import simcord

from bot.client import FoursquareBot
from bot.services.actor import Actor
from tests.bot.conftest import DAY, Player, daily_game, stock_dailies
from tests.bot.reading import buttons, menus, text
from tests.bot.services.playing import win_daily


@pytest.fixture
def admin(world):
    return world.join("Admin", admin=True)


async def at(world, *parts):
    """Move the clock, do what is due, and return the text of the posts that it brought."""
    before = len(world.posts())
    world.clock.now = datetime(2026, *parts, tzinfo=UTC)
    with world.env.time_context():
        await world.bot.scheduler.run_due()
    return [text(post) for post in world.posts()[before:]]


async def test_every_click_needs_manage_server(world, admin):
    panel = await admin.slash("server")
    assert panel.ephemeral
    assert "server" not in world.one.actor.available_commands(world.channel)
    asked = await admin.click(await admin.slash("server"), "New season")
    world.env.backend.get_guild(world.guild.id).members[admin.id].role_ids.clear()
    for refused in [
        await admin.click(asked, "Start it"),
        await admin.click(panel, "Time zone"),
        await admin.pick(panel, "post", world.channel),
        await admin.pick(panel, "public", world.channel),
        await admin.pick(panel, "hide", world.one.actor),
        await admin.pick(panel, "serverlanguage", "nl"),
    ]:
        assert "Manage Server" in text(refused)


async def test_the_zone_is_searched_by_city(world, admin):
    panel = await admin.fill_in(await admin.slash("server"), "Time zone", "tokyo")
    assert "Asia/Tokyo · 00:00" in text(panel)
    assert f"#{DAY + 1}" in text(await world.one.slash("daily"))
    panel = await admin.pick(await admin.fill_in(panel, "Time zone", "Portugal"), "zone", "Atlantic/Azores")
    assert "Atlantic/Azores · 14:00" in text(panel)
    assert "no time zone for `Atlantis`" in text(await admin.fill_in(panel, "Time zone", "Atlantis"))
    [choice] = await admin.suggestions("server", "zone", "rotterdam")
    assert "Europe/Amsterdam" in text(await admin.slash("server", zone=choice["value"]))


async def test_games_are_private_outside_the_chosen_channels_and_their_threads(world, admin):
    lounge = world.guild.create_text_channel("lounge")
    await admin.pick(await admin.slash("server"), "public", lounge)
    elsewhere = await world.one.slash("play", private=False)
    assert elsewhere.ephemeral
    assert f"public games go in <#{lounge.id}>" in text(elsewhere)
    assert (await world.one.slash("place", cell="E4")).ephemeral
    assert (await world.one.slash("duel")).ephemeral
    await world.bot.get_channel(lounge.id).create_thread(name="talk", type=discord.ChannelType.public_thread)
    for channel in (lounge, lounge.threads[0]):
        assert not (await Player(world.two.actor, channel).slash("play")).ephemeral


async def test_a_player_is_hidden_and_shown_again_and_a_season_deletes_nothing(world, admin):
    await win_daily(world.services, Actor(world.one.id, "One", world.channel.id, world.guild.id))
    panel = await admin.pick(await admin.slash("server"), "hide", world.one.actor)
    assert "One is not shown" in text(await world.one.slash("leaderboard"))
    panel = await admin.pick(panel, "unhide", menus(panel)["unhide"]["options"][0]["value"])
    assert "rankings:** 1" in text(await admin.slash("server", hide=world.one.actor))
    assert "rankings:** 0" in text(await admin.slash("server", show=world.one.actor))
    world.clock.advance(minutes=1)
    assert "Season 2" in text(await admin.click(await admin.click(panel, "New season"), "Start it"))
    assert "Be the first" in text(await world.two.slash("leaderboard", period="season"))
    assert "🥇 One" in text(await world.two.slash("leaderboard", period="all"))


async def test_the_post_gives_yesterdays_podium_once_also_across_a_restart(world, admin):
    panel = await admin.pick(await admin.slash("server"), "post", world.channel)
    assert "at 7:15, next <t:1773213300:R>" in text(await admin.fill_in(panel, "Post time", "7.15"))
    await win_daily(world.services, Actor(world.one.id, "One", world.channel.id, world.guild.id))
    await world.two.slash("daily")
    assert await at(world, 3, 11, 7, 14) == []
    await world.restart()
    [post] = await at(world, 3, 11, 7, 15)
    for expected in [
        f"#{DAY + 1} is open",
        "2 people played",
        f"🥇 One · **{daily_game(DAY).score}**",
        "streak: 1 day",
    ]:
        assert expected in post
    assert "Two" not in post
    await world.restart()
    await admin.fill_in(await admin.slash("server"), "Post time", "8pm")
    assert await at(world, 3, 11, 23) == []
    assert (await world.two.click(world.posts()[-1], "Play today’s daily")).ephemeral


async def test_after_three_days_of_downtime_only_the_latest_post_is_sent(world, admin):
    panel = await admin.pick(await admin.slash("server"), "post", world.channel)
    await admin.pick(panel, "serverlanguage", "nl")
    [post] = await at(world, 3, 13, 16)
    assert f"dagspel #{DAY + 3} is open" in post
    assert "vrijdag 13 maart 2026" in post
    assert await at(world, 3, 14, 8, 59) == []
    assert len(await at(world, 3, 14, 9)) == 1


async def test_the_post_keeps_its_wall_clock_time_across_summer_time(world, admin):
    await admin.pick(await admin.slash("server", zone="Amsterdam"), "post", world.channel)
    times = [(3, 28, 8), (3, 29, 6, 59), (3, 29, 7), (10, 24, 7), (10, 25, 7, 59), (10, 25, 8)]
    assert [len(await at(world, *time)) for time in times] == [1, 0, 1, 1, 0, 1]


async def test_a_post_that_was_claimed_when_the_bot_died_is_not_sent_again(world, admin):
    await admin.pick(await admin.slash("server"), "post", world.channel)
    world.clock.advance(days=1)
    claims = await asyncio.gather(world.services.schedule.claim_post(), world.services.schedule.claim_post())
    assert [claim.day for claim in claims if claim] == [DAY + 1]
    await world.restart()
    assert await at(world, 3, 11, 16) == []
    assert "did not confirm" in text(await admin.slash("server"))


@pytest.mark.parametrize(
    ("status", "code", "why", "next_day"), [(404, 10003, "deleted", 1), (403, 50013, "View Channel", 2)]
)
async def test_a_broken_channel_stops_that_servers_post_alone(world, admin, status, code, why, next_day):
    await admin.pick(await admin.slash("server"), "post", world.channel)
    other = world.env.create_guild("Other")
    channel = other.create_text_channel("daily")
    await world.services.admin.set_post(Actor(1, "", 1, other.id, manages_server=True), post_channel_id=channel.id)
    world.env.inject_error("POST", f"/channels/{world.channel.id}/messages", status=status, code=code)
    assert await at(world, 3, 11, 9) == []
    assert len(world.posts(channel)) == 1
    assert why in text(await admin.slash("server"))
    assert len(await at(world, 3, 12, 9)) + len(world.posts(channel)) - 1 == next_day


async def test_the_bots_own_timers_send_the_post_and_expire_games(database):
    await stock_dailies(database, range(6))
    bot = FoursquareBot(database, shard_count=1)
    async with simcord.run(bot, settle_timeout=20) as env:
        guild = env.create_guild()
        channel = guild.create_text_channel("daily")
        role = guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
        admin = Player(guild.add_member(env.create_user("Admin"), roles=[role]), channel)
        await admin.pick(await admin.slash("server"), "post", channel)
        await admin.slash("daily")
        await env.advance_time(34 * 3600)
        posts = [simcord.ResponseMessage(env, message) for message in env.backend.messages[channel.id].values()]
        await bot.drain()
    first, second = [post for post in posts if "Play today’s daily" in buttons(post)]
    assert "#1 is open" in text(first)
    assert "1 person played daily #1" in text(second)
