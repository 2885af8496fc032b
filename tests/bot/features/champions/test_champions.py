"""Naming the winners of weeks, months and seasons, and their role."""

import discord
import pytest

from bot.core.venues import Venues
from bot.features.account.service.accounts import Accounts
from data import champions
from tests.bot.conftest import DAY, stock_dailies
from tests.bot.playing import exported
from tests.bot.posting import actor_of, at, member_with, pick_role, post_here, requests, store, stranger, wait
from tests.bot.reading import alt_texts, text, walk

FEBRUARY, MARCH = 45, 75
"""A day of each."""


@pytest.fixture
def admin(world):
    world.env.backend.get_guild(world.guild.id).roles[world.guild.roles[world.bot.user.name].id].position = 4
    return member_with(world, "Admin", manage_guild=True, manage_roles=True)


@pytest.fixture
def role(world):
    return world.guild.create_role("Champion", position=0)


def holders(world, role):
    members = world.env.backend.get_guild(world.guild.id).members
    return {user_id for user_id, member in members.items() if role.id in member.role_ids}


async def choose(admin, *roles):
    return await pick_role(admin, await admin.click(await admin.slash("server"), "Roles"), "championrole", *roles)


async def test_the_first_post_of_a_week_and_of_a_month_names_the_winners_who_are_still_here_once(world):
    third = world.join("Three")
    await post_here(world)
    await store(world, DAY, [(stranger(world, 7), 24), (world.one, 20), (world.two, 20), (third, 19)])
    assert "Champion" not in (await at(world, 3, 15, 9))[0]
    [monday] = await at(world, 3, 16, 9)
    assert "Champions\n-# Week of 9 March 2026\n**One and Two** · 20 points" in monday
    assert "total of 20" in alt_texts(world.posts()[-1])[0]
    await store(world, DAY + 6, [(third, 5)])
    await world.restart()
    assert "Champion" not in (await at(world, 3, 17, 9))[0]
    assert len(requests(world, "GET", "/members/")) == 3
    assert "Champion\n-# March 2026\n**Three** · 24 points" in (await at(world, 4, 1, 9))[0]
    await world.services[Accounts].delete(actor_of(world, third))
    assert "Champion" not in (await at(world, 4, 2, 9))[0]
    assert not any("Three" in text(post) for post in world.posts())


async def test_winners_are_named_with_no_set_up_and_wait_for_a_table_that_arrives(world):
    await store(world, DAY - 3, [(world.one, 0), (world.two, None)])
    world.env.inject_error("POST", "/channels/*/messages", status=403, code=50001)
    await world.two.slash("daily")
    await at(world, 3, 11, 12)
    await world.two.slash("daily")
    assert ["Week of 2 March 2026\n**One** · 0 points" in text(post) for post in world.posts()] == [True]


async def test_a_seasons_winners_are_named_once_its_last_daily_has_closed(world, admin):
    await store(world, DAY, [(world.one, 12)])
    question = await admin.click(await admin.click(await admin.slash("server"), "Players"), "New season")
    assert "once its last daily has closed" in text(question)
    await admin.click(question, "Start it")
    await store(world, DAY, [(world.two, 15)])
    assert await at(world, 3, 11, 0, 29) == []
    [named] = await at(world, 3, 11, 0, 30)
    assert "Champion\n-# Season 1\n**Two** · 15 points" in named
    await world.restart()
    assert await at(world, 3, 12, 9) == []
    await admin.slash("server", hide=world.two.actor)
    assert "Two" not in text(world.posts()[0])


async def test_the_role_passes_each_month_and_is_taken_only_from_those_who_were_given_it(world, admin, role):
    keeper = world.guild.add_member(world.env.create_user("Keeper"), roles=[role])
    await store(world, FEBRUARY, [(world.one, 20), (stranger(world, keeper.id), 20), (world.two, 3)])
    await store(world, MARCH, [(world.two, 9)])
    assert "⚠️" not in text(await choose(admin, role))
    assert holders(world, role) == {keeper.id, world.one.id}
    assert len((await exported(world.services, actor_of(world, world.one)))["role_holders"]) == 1
    await at(world, 4, 1, 0, 29)
    assert holders(world, role) == {keeper.id, world.one.id}
    await at(world, 4, 1, 0, 30)
    assert holders(world, role) == {keeper.id, world.two.id}
    other = world.guild.create_role("Other", position=0)
    await choose(admin, other)
    assert (holders(world, role), holders(world, other)) == ({keeper.id}, {world.two.id})
    await choose(admin)
    assert holders(world, other) == set()


@pytest.mark.parametrize("refused", [False, True])
async def test_a_champion_who_deletes_their_data_loses_the_role_and_is_forgotten(world, admin, role, refused):
    await store(world, FEBRUARY, [(world.one, 20), (world.two, 3)])
    await choose(admin, role)
    if refused:
        world.env.inject_error("DELETE", "/guilds/*", status=403, code=50013)
    await world.services[Accounts].delete(actor_of(world, world.one))
    await wait(world)
    assert holders(world, role) == ({world.one.id} if refused else set())
    assert await champions.holders(world.database.reads, world.guild.id) == []


async def test_only_a_harmless_role_below_the_admins_own_can_be_chosen(world, admin, role):
    create, local = world.guild.create_role, world.guild.create_role("Local", position=0)
    world.guild.create_text_channel("rules", overwrites={local: discord.PermissionOverwrite(manage_messages=True)})
    panel = await admin.click(await admin.slash("server"), "Roles")
    for refused, why in [
        (world.guild.default_role, "Everyone has"),
        (create("Booster", managed=True), "integration"),
        (create("Mod", permissions=discord.Permissions(moderate_members=True)), "moderating"),
        (local, "moderating"),
        (create("High", position=9), "below your own"),
    ]:
        assert why in text(await pick_role(admin, panel, "championrole", refused))
    assert "needs the Manage Roles" in text(await choose(world.join("Lesser", admin=True), role))
    assert (await world.services[Venues].server(actor_of(world, admin))).champion_role_id is None


async def test_the_panel_says_what_the_bot_lacks_and_the_role_follows_once_it_has_it(world, admin, role):
    await store(world, FEBRUARY, [(world.one, 20)])
    backend, own = world.env.backend, world.guild.roles[world.bot.user.name]
    backend.edit_role(world.guild.id, own.id, {"permissions": discord.Permissions.text().value})
    assert "I need Manage Roles" in text(await choose(admin, role))
    assert holders(world, role) == set()
    backend.edit_role(world.guild.id, own.id, {"permissions": discord.Permissions(manage_roles=True).value})
    assert "⚠️" not in text(await admin.click(await admin.slash("server"), "Roles"))
    assert holders(world, role) == {world.one.id}


async def test_a_role_that_gains_powers_is_not_handed_out_and_a_deleted_one_is_no_default(world, admin, role):
    await store(world, MARCH, [(world.one, 20)])
    await stock_dailies(world.database, [91])
    await choose(admin, role)
    world.env.backend.edit_role(world.guild.id, role.id, {"permissions": discord.Permissions(ban_members=True).value})
    assert "moderating permissions" in text(await admin.click(await admin.slash("server"), "Roles"))
    await at(world, 4, 1, 9)
    assert holders(world, role) == set()
    world.env.backend.delete_role(world.guild.id, role.id)
    panel = await admin.click(await admin.slash("server"), "Roles")
    assert "was deleted" in text(panel)
    assert not any(part.get("default_values") for part in walk(panel.response.components))
