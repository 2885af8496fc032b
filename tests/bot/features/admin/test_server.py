import discord
import pytest

from bot.core import calendar
from tests.bot.conftest import DAY, Player
from tests.bot.playing import win_daily
from tests.bot.posting import actor_of, at, pick_role, post_here, wait
from tests.bot.reading import buttons, menus, text


@pytest.fixture
def admin(world):
    return world.join("Admin", admin=True)


async def general_page(admin):
    return await admin.click(await admin.slash("server"), "General")


async def test_every_click_needs_manage_server(world, admin):
    await post_here(world)
    panel = await admin.slash("server")
    assert panel.ephemeral
    assert "server" not in world.one.actor.available_commands(world.channel)
    players, general, more = [
        await admin.click(await admin.slash("server"), page) for page in ("Players", "General", "Players")
    ]
    asked, moving = await admin.click(more, "New season"), await admin.slash("server", zone="Tokyo")
    world.env.backend.get_guild(world.guild.id).members[admin.id].role_ids.clear()
    for refused in [
        await admin.click(asked, "Start"),
        await admin.click(moving, "Change it"),
        await admin.click(general, "Time zone"),
        await admin.pick(panel, "post", world.channel),
        await admin.pick(general, "public", world.channel),
        await admin.click(panel, "Turn it off"),
        await admin.click(panel, "Players"),
        await admin.pick(players, "hide", world.one.actor),
        await pick_role(admin, panel, "pingrole"),
        await admin.click(players, "Make the role"),
        await admin.pick(general, "serverlanguage", "nl"),
    ]:
        assert "Manage Server" in text(refused)


async def test_the_zone_is_searched_by_city(world, admin):
    async def changed(asked):
        return await admin.click(asked, "Change it")

    panel = await changed(await admin.fill_in(await general_page(admin), "Time zone", "tokyo"))
    assert "Asia/Tokyo · 00:00" in text(panel)
    assert f"#{DAY + 1}" in text(await world.one.slash("daily"))
    offered = await admin.fill_in(panel, "Time zone", "Portugal")
    panel = await changed(await admin.pick(offered, "zone", "Atlantic/Azores"))
    assert "Atlantic/Azores · 14:00" in text(panel)
    unknown = await admin.fill_in(panel, "Time zone", "Xyzzy")
    assert "find a time zone for `Xyzzy`" in text(unknown)
    assert "America/Chicago · 10:00" in text(await changed(await admin.pick(unknown, "zone", "America/Chicago")))
    [choice] = await admin.suggestions("server", "zone", "rotterdam")
    assert "**Time zone** · Europe/Amsterdam" in text(await changed(await admin.slash("server", zone=choice["value"])))


async def test_a_change_of_zone_says_what_it_will_do_and_waits_for_an_answer(world, admin):
    east = await admin.slash("server", zone="Tokyo")
    assert f"Daily #{DAY} ends here at once, and #{DAY + 1} opens" in text(east)
    assert "**Time zone** · UTC" in text(await admin.click(east, "Back"))
    midnight = int(calendar.at(DAY + 1, "America/Chicago").timestamp())
    assert f"daily, #{DAY}, will end <t:{midnight}:R>" in text(await admin.slash("server", zone="Chicago"))

    await admin.click(await admin.slash("server", zone="Tokyo"), "Change it")
    assert "Change it" not in buttons(await admin.slash("server", zone="Tokyo"))
    assert f"goes back to daily #{DAY}," in text(await admin.slash("server", zone="Chicago"))
    await world.one.slash("daily")
    assert f"daily, #{DAY + 1}, will end <t:{midnight + 86400}:R>" in text(await admin.slash("server", zone="Chicago"))


async def test_a_table_is_said_to_be_sent_again_only_when_it_is(world, admin):
    async def refused():
        world.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
        await world.one.slash("daily")
        await wait(world, seconds=5)

    await refused()
    world.clock.advance(days=1)
    warning = text(await admin.slash("server"))
    assert "refused the last table" in warning
    assert "again" not in warning
    await refused()
    assert "I am sending it again now" in text(await admin.slash("server"))
    await wait(world, seconds=5)
    assert [f"#{DAY + 1}" in text(post) for post in world.posts()] == [True]


async def test_the_welcome_goes_without_its_picture_where_uploads_are_limited(world):
    world.env.inject_error("POST", "/channels/*/messages", status=403, code=400001)
    await world.bot.on_guild_join(world.bot.get_guild(world.guild.id))
    await wait(world, seconds=5)
    [welcome] = world.posts()
    assert "Play the daily" in buttons(welcome)
    assert not welcome.attachments


async def test_games_are_private_outside_the_chosen_channels_and_their_threads(world, admin):
    lounge = world.guild.create_text_channel("lounge")
    await admin.pick(await general_page(admin), "public", lounge)
    elsewhere = await world.one.slash("play", private=False)
    assert elsewhere.ephemeral
    assert f"public games go in <#{lounge.id}>" in text(elsewhere)
    assert (await world.one.slash("place", cell="E4")).ephemeral
    assert (await world.one.slash("duel")).ephemeral
    await world.bot.get_channel(lounge.id).create_thread(name="talk", type=discord.ChannelType.public_thread)
    for channel in (lounge, lounge.threads[0]):
        assert not (await Player(world.two.actor, channel).slash("play")).ephemeral


async def test_a_player_is_hidden_and_shown_again_and_a_season_deletes_nothing(world, admin):
    await win_daily(world.services, actor_of(world, world.one))
    panel = await admin.pick(await admin.click(await admin.slash("server"), "Players"), "hide", world.one.actor)
    assert "has hidden you" in text(await world.one.slash("leaderboard"))
    panel = await admin.pick(panel, "unhide", menus(panel)["unhide"]["options"][0]["value"])
    assert "rankings:** 1" in text(await admin.slash("server", hide=world.one.actor))
    assert "rankings:** 0" in text(await admin.slash("server", show=world.one.actor))
    world.clock.advance(minutes=1)
    assert "Season 2" in text(await admin.click(await admin.click(panel, "New season"), "Start"))
    assert "Be the first" in text(await world.two.slash("leaderboard", period="season"))
    assert "🥇 One" in text(await world.two.slash("leaderboard", period="all"))


async def test_a_likely_zone_is_only_offered_with_a_note_if_too_many_fit(world, admin):
    offered = await admin.slash("server", zone="Amsterd")
    assert menus(offered)["zone"]["options"][0]["value"] == "Europe/Amsterdam"
    assert "likeliest" not in text(offered)
    assert "**Time zone** · UTC" in text(await admin.click(await admin.click(offered, "Back"), "General"))
    many = await admin.slash("server", zone="America")
    assert "likeliest" in text(many)
    assert len(menus(many)["zone"]["options"]) == 25


async def test_the_post_time_shown_is_the_true_one(world, admin):
    await post_here(world)
    panel = await admin.fill_in(await admin.slash("server"), "Post time", "0:10")
    assert "at 00:30. The next comes <t:1773189000:R>.\n-# That is the earliest" in text(panel)
    assert [len(await at(world, 3, 11, 0, minute)) for minute in (29, 30)] == [0, 1]


@pytest.mark.parametrize("while_down", [False, True])
async def test_deleting_the_only_chosen_channel_keeps_games_private_until_an_admin_chooses(world, admin, while_down):
    lounge = world.guild.create_text_channel("lounge")
    await admin.pick(await general_page(admin), "public", lounge)
    await admin.pick(await admin.slash("server"), "post", lounge)
    if while_down:
        del world.env.backend.channels[lounge.id]
        world.env.backend.get_guild(world.guild.id).channel_ids.remove(lounge.id)
        await world.restart()
    else:
        await world.bot.get_channel(lounge.id).delete()
        await world.env.settle()
    board = await world.one.slash("play", private=False)
    assert board.ephemeral
    assert "private until an admin picks" in text(board)
    table, general = await admin.slash("server"), await general_page(admin)
    assert "channel was deleted" in text(table)
    assert "all games are private" in text(general)
    assert not menus(table)["post"].get("default_values")
    assert not menus(general)["public"].get("default_values")
    assert "⚠️" not in text(await admin.pick(table, "post", world.channel))
    assert "⚠️" not in text(await admin.click(general, "All channels"))
    assert not (await world.two.slash("play", private=False)).ephemeral


async def test_a_voice_channel_needs_connect(world, admin):
    voice = world.guild.create_voice_channel("talk")
    await world.env.settle()
    guild = world.bot.get_guild(world.guild.id)
    await guild.get_channel(voice.id).set_permissions(guild.me, connect=False)
    assert "permissions there: Connect" in text(await admin.pick(await admin.slash("server"), "post", voice))


async def test_the_bot_says_hello_once_and_an_admin_posts_the_daily_with_one_tap(world, admin):
    for _ in range(2):
        await world.bot.on_guild_join(world.bot.get_guild(world.guild.id))
        await wait(world)
    [welcome] = world.posts()
    assert "Manage Server" in text(await world.one.click(welcome, "Post the table here"))
    assert (await admin.click(welcome, "Post the table here")).ephemeral
    assert "E4" in buttons(await world.one.click(welcome, "Play the daily"))
    assert ["is here" in text(post) for post in world.posts()] == [True, False]
    assert len(await at(world, 3, 11, 9)) == 1


async def test_a_bot_that_was_added_while_it_was_down_says_hello_when_it_starts(world):
    await world.restart()
    assert world.posts() == []
    world.clock.now = world.bot.get_guild(world.guild.id).me.joined_at
    await world.restart()
    assert ["is here" in text(post) for post in world.posts()] == [True]
