"""When the daily post goes out, and when it pauses."""

import math
from dataclasses import replace
from datetime import timedelta
from unittest.mock import AsyncMock

import discord
import pytest
import simcord

from bot.chat.outbox.requests import Requests
from bot.core.actor import Actor
from bot.features import FEATURES
from bot.features.admin.service.admin import Admin
from bot.features.daily.service import Dailies
from bot.hosting.client import FoursquareBot
from data import DatabaseFault, day_tables, servers
from data.reviews import BACKLOG
from tests.bot.conftest import DAY, Player, messages_in, stock_dailies
from tests.bot.posting import at, pick_role, post_here, requests, store, stranger, wait
from tests.bot.reading import text


@pytest.fixture
def admin(world):
    return world.join("Admin", admin=True)


async def test_a_table_that_could_not_go_out_on_its_day_is_dropped_and_the_next_names_its_winners(world):
    await post_here(world)
    await store(world, DAY, [(world.one, 20)])
    world.env.inject_error("POST", "/channels/*/messages", status=503, times=1)
    assert await at(world, 3, 16, 9) == []
    world.clock.now += timedelta(days=7)
    [post] = await wait(world)
    assert f"#{DAY + 13} is open" in post
    assert "2026**\nChampion: **One**" in post
    assert "Champion" not in (await at(world, 3, 24, 9))[0]


async def test_the_post_is_the_table_and_comes_once_also_across_a_restart(world, admin):
    panel = await admin.pick(await admin.slash("server"), "post", world.channel)
    assert "at 07:15. The next comes <t:1773213300:R>" in text(await admin.fill_in(panel, "Post time", "7.15"))
    await store(world, DAY, [(world.one, 19), (world.two, None)])
    assert await at(world, 3, 11, 7, 14) == []
    await world.two.slash("daily")
    assert len(world.posts()) == 1
    await world.restart()
    [post] = await at(world, 3, 11, 7, 15)
    for expected in [f"#{DAY + 1} is open", "2 players", "🥇 One · **19**", "streak: 1 day", "Playing: Two"]:
        assert expected in post
    await world.restart()
    await admin.fill_in(await admin.slash("server"), "Post time", "8pm")
    assert await at(world, 3, 11, 23) == []


async def test_moving_the_post_to_a_time_that_has_passed_skips_no_day(world, admin):
    await post_here(world)
    await at(world, 3, 11, 8)
    await admin.fill_in(await admin.slash("server"), "Post time", "7:00")
    assert f"#{DAY + 1} is open" in text(world.posts()[-1])
    assert await at(world, 3, 11, 9) == []


async def test_downtime_that_ends_before_the_post_time_gives_one_post(world):
    await post_here(world)
    assert await at(world, 3, 16, 8) == []
    [post] = await at(world, 3, 16, 9)
    assert f"#{DAY + 6} is open" in post
    assert len(await at(world, 3, 18, 16)) == 1


@pytest.mark.parametrize("ahead", [{"days": 365}, {"days": 2}])
async def test_a_clock_that_is_ahead_for_one_round_costs_no_post(world, ahead):
    await post_here(world)
    true_time = world.clock.now
    assert len(await wait(world, **ahead)) == 1
    world.clock.now = true_time
    assert await wait(world, minutes=1) == []
    assert "is open" in text(world.posts()[0])
    assert [len(await at(world, 3, day, 9)) for day in (11, 12)] == [1, 1]
    assert len(await at(world, 3, 10, 9, year=2027)) == 1


async def test_the_post_keeps_its_wall_clock_time_across_summer_time(world, admin):
    await admin.click(await admin.slash("server", zone="Amsterdam"), "Change it")
    await post_here(world)
    times = [(3, 28, 8), (3, 29, 6, 59), (3, 29, 7), (10, 24, 7), (10, 25, 7, 59), (10, 25, 8)]
    assert [len(await at(world, *time)) for time in times] == [1, 0, 1, 1, 0, 1]


async def test_the_post_pauses_after_three_days_without_players_and_resumes_with_play(world, admin):
    await store(world, DAY, [(world.one, 12)])
    await post_here(world)
    assert [len(await at(world, 3, day, 9)) for day in range(11, 16)] == [1, 1, 1, 0, 0]
    assert "paused until someone plays" in text(await admin.slash("server"))
    await stock_dailies(world.database, [DAY + 5])
    await world.services[Dailies].open(replace(stranger(world, 7), may_write=False))
    assert await wait(world) == []
    await world.two.slash("daily")
    assert f"#{DAY + 5} is open" in text(world.posts()[-1])
    assert len(await at(world, 3, 16, 9)) == 1


async def test_the_bots_removal_stops_the_post_after_three_refusals_until_it_is_added_again(world):
    await stock_dailies(world.database, [DAY + 5])
    world.env.inject_error("POST", "/channels/*/messages", status=403, code=50001, times=None)
    await post_here(world)
    for day in range(1, 6):
        await store(world, DAY + day - 1, [(world.one, 12)])
        await at(world, 3, 10 + day, 9)
    await world.services[Dailies].open(replace(stranger(world, 7), guest=True))
    await wait(world)
    assert len(requests(world, "POST")) == 3
    await world.bot.on_guild_join(world.bot.get_guild(world.guild.id))
    await wait(world)
    assert sum(f"#{DAY + 5} is open" in str(r.json) for r in requests(world, "POST")) == 1


async def test_only_the_daily_post_pings_the_chosen_role(world, admin):
    role = world.guild.create_role("Daily", mentionable=True)
    await post_here(world)
    panel = await admin.slash("server")
    assert "That would ping everyone" in text(await pick_role(admin, panel, "pingrole", world.guild.default_role))
    assert "⚠️" not in text(await pick_role(admin, panel, "pingrole", role))
    assert role.mention in (await at(world, 3, 11, 9))[0]
    await world.one.slash("daily")
    await wait(world, seconds=5)
    assert [r.json["allowed_mentions"].get("roles") for r in requests(world, "POST")] == [None, [role.id]]
    # Discord works out a message's mentions anew at each edit, and notifies nobody of them.
    assert requests(world, "PATCH")[-1].json["allowed_mentions"]["roles"] == [role.id]


async def other_server(world):
    guild = world.env.create_guild("Other")
    await world.env.settle()
    channel = guild.create_text_channel("daily")
    await world.services[Admin].set_post_channel(Actor(1, "", 1, guild.id, manages_server=True), channel.id)
    await wait(world)
    return channel


async def test_a_refusal_stops_that_servers_post_alone_and_for_one_day(world, admin):
    await post_here(world)
    other = await other_server(world)
    world.env.inject_error("POST", f"/channels/{world.channel.id}/messages", status=403, code=50001)
    assert await at(world, 3, 11, 9) == []
    assert len(world.posts(other)) == 2
    panel = await admin.slash("server")
    assert "refused" in text(panel)
    await admin.fill_in(panel, "Post time", "8:00")
    assert len(await at(world, 3, 12, 9)) == 1


@pytest.mark.parametrize(("module", "name"), [(servers, "put"), (day_tables, "put")])
async def test_a_database_fault_in_one_servers_post_cancels_no_other_and_leaves_none_claimed(
    world, monkeypatch, errors, module, name
):
    await post_here(world)
    other, real = await other_server(world), getattr(module, name)

    async def failing(session, row):
        if world.guild.id == getattr(row, "server_id", None) or world.guild.id == getattr(row, "id", None):
            raise DatabaseFault("disk I/O error")
        await real(session, row)

    with monkeypatch.context() as patch:
        patch.setattr(module, name, failing)
        assert await at(world, 3, 11, 9) == []
    assert len(world.posts(other)) == 2
    assert {type(record.exc_info[1]) for record in errors} == {DatabaseFault}
    errors.clear()
    assert len(await wait(world, seconds=10)) == 1
    assert len(world.posts(other)) == 2


async def test_the_bots_own_timers_send_the_post_and_expire_games(database, monkeypatch):
    # A review of the expired game would start a worker process, and the emoji take seconds to draw.
    features = [replace(each, timers=[job for job in each.timers if job.timer != BACKLOG]) for each in FEATURES]
    await stock_dailies(database, range(6))
    # SimCord starts at midnight, and a shared database is polled for all the time that passes.
    bot = FoursquareBot(
        database, features, clock=lambda: discord.utils.utcnow() + timedelta(hours=23, minutes=59), shard_count=1
    )
    monkeypatch.setattr(bot.emoji_sync, "start", AsyncMock())
    # SimCord would wait for the scheduler's ticks to end, and takes a task that waits for its turn for one that hangs.
    monkeypatch.setattr("bot.core.scheduler._TICK", timedelta(days=1))
    bot.services[Requests].pace.requests_a_second = math.inf
    async with simcord.run(bot, settle_timeout=20) as env:
        guild = env.create_guild()
        channel = guild.create_text_channel("daily")
        role = guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
        admin = Player(guild.add_member(env.create_user("Admin"), roles=[role]), channel)
        await admin.fill_in(await admin.pick(await admin.slash("server"), "post", channel), "Post time", "0:30")
        await admin.slash("daily")
        await env.advance_time(32 * 60)
        posts = messages_in(env, channel.id)
        await bot.drain()
    first, second = [post for post in posts if "## Daily" in text(post)]
    assert "#1 has closed" in text(first)
    assert "Yesterday** · 1 player" in text(second)
