"""The day's table, with and without a daily post."""

import io
from dataclasses import replace
from datetime import timedelta

import discord
import pytest
import simcord
from PIL import Image

from bot.core.actor import Actor
from bot.core.preferences import PlayerSettings
from bot.core.scheduler import JOBS
from bot.features.account.service.accounts import Accounts
from bot.features.admin.service.admin import Admin
from bot.features.daily.service import Dailies
from bot.features.day_table.service.posts import Posts
from bot.features.reminders.service import Reminders
from bot.hosting.client import FoursquareBot
from data import DatabaseFault, day_tables, games, outbox, servers
from data.day_tables import TABLE_MESSAGE
from data.outbox import State
from data.reviews import BACKLOG
from tests.bot.conftest import DAY, Player, daily_game, stock_dailies
from tests.bot.playing import win_daily
from tests.bot.posting import actor_of, at, members, pick_role, post_here, requests, store, stranger, wait
from tests.bot.reading import alt_texts, buttons, text


@pytest.fixture
def admin(world):
    return world.join("Admin", admin=True)


async def test_the_first_daily_puts_up_one_table_that_follows_the_players(world):
    await store(world, DAY - 1, [(world.one, 12)])
    await world.one.slash("daily")
    [table] = world.posts()
    assert "Playing: One" in text(table)
    assert "streak: 1 day" in text(table)
    lounge = world.guild.create_text_channel("lounge")
    await world.restart()
    await Player(world.two.actor, lounge).slash("daily")
    await win_daily(world.services, actor_of(world, world.one))
    await wait(world, seconds=4)
    assert requests(world, "PATCH") == []
    await wait(world, seconds=1)
    [edit], [table] = requests(world, "PATCH"), world.posts()
    assert f"Server streak: 2 days\n🥇 One · **{daily_game(DAY).score}**" in text(table)
    assert "Playing: Two" in text(table)
    assert world.posts(lounge) == []
    assert all(r.json["allowed_mentions"] == {"parse": []} for r in [edit, *requests(world, "POST")])
    assert (await world.two.click(table, "Play the daily")).ephemeral
    assert "One" in text(await world.two.click(table, "Rankings"))


async def test_a_deleted_table_is_not_posted_again(world):
    await world.one.slash("daily")
    await world.bot.get_channel(world.channel.id).get_partial_message(world.posts()[0].id).delete()
    for _ in range(2):
        await world.two.slash("daily")
        await wait(world, seconds=10)
    assert world.posts() == []


async def test_no_table_goes_where_it_is_barred_or_off_or_the_bot_is_a_guest(world, admin):
    lounge = world.guild.create_text_channel("lounge")
    await admin.pick(await admin.click(await admin.slash("server"), "General"), "public", lounge)
    panel = await admin.slash("server")
    await world.one.slash("daily")
    await world.services[Dailies].open(replace(stranger(world, 7), channel_id=lounge.id, guest=True))
    panel = await admin.click(panel, "Turn it off")
    await Player(world.one.actor, lounge).slash("daily")
    assert world.posts() == world.posts(lounge) == []
    await admin.click(panel, "Turn it on")
    await Player(world.one.actor, lounge).slash("daily")
    assert len(world.posts(lounge)) == 1


async def test_where_the_bot_cannot_post_play_goes_on_and_the_next_channel_gets_the_table(world, admin):
    closed = world.guild.create_text_channel(
        "closed", overwrites={world.bot.user: discord.PermissionOverwrite(send_messages=False)}
    )
    assert "E4" in buttons(await Player(world.one.actor, closed).slash("daily"))
    assert f"I can’t post in <#{closed.id}>: I need Send Messages there." in text(await admin.slash("server"))
    await world.two.slash("daily")
    assert "Playing: One and Two" in text(world.posts()[0])
    assert "⚠️" not in text(await admin.slash("server"))


async def test_a_refused_post_goes_once_the_admin_has_given_the_permission_and_looks_again(world, admin):
    closed = world.guild.create_text_channel(
        "closed", overwrites={world.bot.user: discord.PermissionOverwrite(send_messages=False)}
    )
    panel = await admin.click(await admin.pick(await admin.slash("server"), "post", closed), "Table")
    assert len(requests(world, "POST")) == 1
    guild = world.bot.get_guild(world.guild.id)
    await guild.get_channel(closed.id).set_permissions(guild.me, overwrite=None)
    await world.env.settle()
    assert "⚠️" not in text(await admin.click(await admin.click(panel, "Table"), "Table"))
    assert len(world.posts(closed)) == 1


async def test_a_crowd_is_cut_short_with_a_count_and_play_comes_before_the_recap(world):
    crowd = members(world, 32)
    await store(world, DAY - 1, [(player, 20) for player in crowd])
    await store(world, DAY, [(player, 20 - n % 2) for n, player in enumerate(crowd[:25])])
    [post] = await post_here(world)
    today, recap = post.split("Yesterday")
    assert "🥇 Player 1, Player 2, Player 3 and 29 more · **20**" in recap
    assert today.count("🥇") == 4
    assert "and 21 more" in today
    assert "20: 32" in alt_texts(world.posts()[0])[0]
    assert world.posts()[0].components[0]["components"][1]["components"][0]["label"] == "Play the daily"


async def test_beaten_marks_and_round_streaks_take_the_place_of_the_last_results(world):
    others = members(world, 4)
    for day in range(DAY - 6, DAY):
        await store(world, day, [(world.one, 20), *[(player, 22) for player in others if day > DAY - 6]])
        await store(world, day, [(world.two, 2)] if day > DAY - 6 else [])
    await store(world, DAY, [(world.one, 19), (world.two, 3), *[(player, 21) for player in others]])
    [post] = await post_here(world)
    assert "Player 3 · **21**\n-# and 3 more\n📈 Beat their mark: Two\n🔥 Streak: One (7 days)\n" in post


async def test_the_longest_names_in_every_list_fit_one_message(world):
    world.clock.now = world.clock.now.replace(month=6, day=1)
    await stock_dailies(world.database, [152])
    world.env.inject_error("GET", "/guilds/*/members/*", status=403, times=None)
    crowd = members(world, 25, "<" * 32)
    await store(world, 151, [(player, 20) for player in crowd[:20]])
    await store(world, 152, [(player, 24) for player in crowd[:20]])
    for player in crowd[20:]:
        await world.services[Dailies].open(replace(player, guest=True))
    [post] = await post_here(world)
    assert post.count("Champions") == 2
    assert "more" in post.partition("Playing")[2]
    assert len(post) < 1500


async def test_hidden_players_are_in_no_list_and_no_streak(world, admin):
    await store(world, DAY - 1, [(world.one, 12)])
    await admin.slash("server", hide=world.one.actor)
    await world.one.slash("daily")
    assert world.posts() == []
    await world.two.slash("daily")
    assert not any(word in text(world.posts()[0]) for word in ("One", "streak", "Yesterday"))
    await admin.slash("server", show=world.one.actor)
    await wait(world, seconds=5)
    assert "🥇 One" in text(world.posts()[0])
    await world.services[Accounts].delete(actor_of(world, world.one))
    await wait(world, seconds=5)
    assert "One" not in text(world.posts()[0])


async def test_the_recap_waits_for_yesterdays_close_and_the_best_game_for_the_unsealing(world):
    await win_daily(world.services, actor_of(world, world.one))
    await at(world, 3, 11, 0, 10)
    await world.two.slash("daily")
    assert "Yesterday" not in text(world.posts()[1])
    await at(world, 3, 11, 12, 29)
    old, new = world.posts()
    assert "has closed" in text(old)
    assert f"Yesterday** · 1 player\n🥇 One · **{daily_game(DAY).score}**" in text(new)
    assert f"Best of #{DAY}" not in buttons(old) | buttons(new)
    with pytest.raises(Exception, match="SEALED"):
        await world.services[Posts].best_game(actor_of(world, world.two), DAY)
    await at(world, 3, 11, 12, 30)
    await world.services[PlayerSettings].change(actor_of(world, world.two), text_only=True)
    for post in world.posts():
        best = await world.two.click(post, f"Best of #{DAY}")
        assert best.ephemeral
        assert f"One scored {daily_game(DAY).score}" in text(best)
        assert text(best).endswith(f"→ {daily_game(DAY).moves[-1]}.")
    [gif] = (await world.one.click(post, f"Best of #{DAY}")).response.attachments
    assert Image.open(io.BytesIO(await gif.read())).n_frames > len(daily_game(DAY).moves)
    await world.services[Accounts].delete(actor_of(world, world.one))
    with pytest.raises(Exception, match="NO_BEST_GAME"):
        await world.services[Posts].best_game(actor_of(world, world.two), DAY)


async def test_a_recap_whose_winner_has_gone_does_not_say_that_nobody_won(world):
    await store(world, DAY - 1, [(world.one, 12), (world.two, None)])
    await post_here(world)
    await world.services[Accounts].delete(actor_of(world, world.one))
    await wait(world, seconds=5)
    assert text(world.posts()[0]).endswith("**Yesterday** · 1 player")


async def test_the_table_closes_at_midnight_and_still_takes_a_game_that_had_begun(world):
    await world.one.slash("daily")
    assert "Closes <t:1773187200:R>" in text(world.posts()[0])
    await at(world, 3, 11, 0, 0)
    assert "has closed" in text(world.posts()[0])
    assert "Play today’s daily" in buttons(world.posts()[0])
    await store(world, DAY, [(world.two, 7)])
    await at(world, 3, 11, 0, 30)
    assert "🥇 Two" in text(world.posts()[0])


def channel_for(world, name, *roles):
    allowed = dict.fromkeys([*roles, world.bot.user], discord.PermissionOverwrite(view_channel=True))
    hidden = {world.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    return world.guild.create_text_channel(name, overwrites=hidden | allowed)


async def test_the_first_daily_in_a_staff_channel_or_a_private_thread_puts_up_no_table(world, admin):
    staff = channel_for(world, "staff", world.guild.roles["Admin"])
    await Player(admin.actor, staff).slash("daily")
    secret = await world.bot.get_channel(world.channel.id).create_thread(name="secret")
    await secret.add_user(admin.actor)
    await Player(admin.actor, world.channel.threads[0]).slash("daily")
    assert requests(world, "POST", "/messages") == []
    await world.one.slash("daily")
    assert "Playing: " in text(world.posts()[-1])
    assert "Not every player can read" in text(await admin.pick(await admin.slash("server"), "post", staff))


async def test_where_all_channels_take_a_role_the_table_goes_where_ordinary_members_read(world):
    await world.bot.get_channel(world.channel.id).delete()
    member = world.guild.create_role("Member")
    moderator = world.guild.create_role("Moderator", permissions=discord.Permissions(kick_members=True))
    player = world.guild.add_member(world.env.create_user("Three"), roles=[member, moderator])
    channels = channel_for(world, "staff", moderator), channel_for(world, "lounge", member)
    for channel in channels:
        await Player(player, channel).slash("daily")
    assert [len(world.posts(channel)) for channel in channels] == [0, 1]


async def test_a_thread_can_have_the_post_also_while_it_is_archived(world, admin):
    made = await world.bot.get_channel(world.channel.id).create_thread(
        name="daily", type=discord.ChannelType.public_thread
    )
    [thread] = world.channel.threads
    assert "⚠️" not in text(await admin.pick(await admin.slash("server"), "post", thread))
    await made.edit(archived=True)
    await world.restart()
    assert "⚠️" not in text(await admin.slash("server"))
    await at(world, 3, 11, 9)
    assert len(world.posts(thread)) == 2


@pytest.mark.parametrize("label", ["Play the daily", "Rankings", "Remind me"])
@pytest.mark.parametrize("dropped", [False, True])
async def test_any_tap_on_a_table_whose_reply_was_lost_has_it_kept_up_to_date(world, label, dropped):
    await store(world, DAY, [(world.one, 12)])
    await post_here(world)
    key, writes = TABLE_MESSAGE.of(world.guild.id, DAY), world.database.writes
    await outbox.change_state(writes, await outbox.get(writes, key), State.AWAITED, None)
    if dropped:
        await outbox.remove(writes, key)
    else:
        await world.services[Accounts].delete(actor_of(world, world.one))
    await store(world, DAY, [(world.join("Three"), 20)])
    await wait(world, seconds=5)
    assert "Three" not in text(world.posts()[0])
    assert (await world.two.click(world.posts()[0], label)).ephemeral
    await wait(world, seconds=5)
    assert ["Three" in text(post) for post in world.posts()] == [True]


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


async def test_picking_a_channel_moves_todays_table_there_at_once(world, admin):
    await world.one.slash("daily")
    lounge = world.guild.create_text_channel("lounge")
    for _ in range(2):
        await admin.pick(await admin.slash("server"), "post", lounge)
    await world.two.slash("daily")
    await wait(world, seconds=5)
    assert world.posts() == []
    assert ["Playing: One and Two" in text(post) for post in world.posts(lounge)] == [True]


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
    await admin.slash("server", zone="Amsterdam")
    await post_here(world)
    times = [(3, 28, 8), (3, 29, 6, 59), (3, 29, 7), (10, 24, 7), (10, 25, 7, 59), (10, 25, 8)]
    assert [len(await at(world, *time)) for time in times] == [1, 0, 1, 1, 0, 1]


async def test_the_post_pauses_after_three_days_without_players_and_resumes_with_play(world, admin):
    await store(world, DAY, [(world.one, 12)])
    await post_here(world)
    assert [len(await at(world, 3, day, 9)) for day in range(11, 16)] == [1, 1, 1, 0, 0]
    assert "paused until someone plays" in text(await admin.slash("server"))
    await stock_dailies(world.database, [DAY + 5])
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
    assert "Everyone has that role" in text(await pick_role(admin, panel, "pingrole", world.guild.default_role))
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
    monkeypatch.delitem(JOBS, BACKLOG.kind)
    await stock_dailies(database, range(6))
    # SimCord starts at midnight, and a shared database is polled for all the time that passes.
    bot = FoursquareBot(database, clock=lambda: discord.utils.utcnow() + timedelta(hours=23, minutes=59), shard_count=1)
    monkeypatch.setattr(bot.emoji_sync, "start", lambda: None)
    async with simcord.run(bot, settle_timeout=20) as env:
        guild = env.create_guild()
        channel = guild.create_text_channel("daily")
        role = guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
        admin = Player(guild.add_member(env.create_user("Admin"), roles=[role]), channel)
        await admin.fill_in(await admin.pick(await admin.slash("server"), "post", channel), "Post time", "0:30")
        await admin.slash("daily")
        await env.advance_time(32 * 60)
        posts = [simcord.ResponseMessage(env, message) for message in env.backend.messages[channel.id].values()]
        await bot.drain()
    first, second = [post for post in posts if "## Daily" in text(post)]
    assert "#1 has closed" in text(first)
    assert "Yesterday** · 1 player" in text(second)


async def test_a_reminder_that_was_set_in_a_staff_channel_puts_no_table_there(world, admin):
    staff = channel_for(world, "staff", world.guild.roles["Admin"])
    await world.services[Reminders].set_hour(replace(actor_of(world, admin), channel_id=staff.id), "en", 18)
    await wait(world, hours=3)
    [reminder] = world.posts(admin.actor.user.dm_channel)
    await admin.actor.user.click(reminder, custom_id="1:remindplay")
    await wait(world)
    assert await games.attempt(world.database.reads, admin.id, DAY)
    assert world.posts(staff) == []
