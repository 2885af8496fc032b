"""In which channel the day's table goes."""

from dataclasses import replace

import discord
import pytest

from bot.features.daily.service import Dailies
from tests.bot.conftest import Player
from tests.bot.posting import at, requests, stranger, wait
from tests.bot.reading import buttons, text


@pytest.fixture
def admin(world):
    return world.join("Admin", admin=True)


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
    assert f"I can’t post in <#{closed.id}>: I need these permissions there: Send Messages." in text(
        await admin.slash("server")
    )
    await world.two.slash("daily")
    assert "Playing: One and Two" in text(world.posts()[0])
    assert "⚠️" not in text(await admin.slash("server"))


async def test_a_refused_post_goes_once_the_admin_has_given_the_permission_and_looks_again(world, admin):
    closed = world.guild.create_text_channel(
        "closed", overwrites={world.bot.user: discord.PermissionOverwrite(send_messages=False)}
    )
    panel = await admin.click(await admin.pick(await admin.slash("server"), "post", closed), "Results")
    assert len(requests(world, "POST")) == 1
    guild = world.bot.get_guild(world.guild.id)
    await guild.get_channel(closed.id).set_permissions(guild.me, overwrite=None)
    await world.env.settle()
    assert "⚠️" not in text(await admin.click(await admin.click(panel, "Results"), "Results"))
    assert len(world.posts(closed)) == 1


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


async def test_picking_a_channel_moves_todays_table_there_at_once(world, admin):
    await world.one.slash("daily")
    lounge = world.guild.create_text_channel("lounge")
    for _ in range(2):
        await admin.pick(await admin.slash("server"), "post", lounge)
    await world.two.slash("daily")
    await wait(world, seconds=5)
    assert world.posts() == []
    assert ["Playing: One and Two" in text(post) for post in world.posts(lounge)] == [True]
