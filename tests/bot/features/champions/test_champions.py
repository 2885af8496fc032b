"""Naming the winners of weeks, months and seasons, and their role."""

import re

import discord
import pytest

from bot.features.account.service.accounts import Accounts
from data import champions
from data.champions import Holder
from tests.bot.conftest import DAY
from tests.bot.playing import exported
from tests.bot.posting import actor_of, at, post_here, requests, store, stranger, wait
from tests.bot.reading import alt_texts, buttons, text

FEBRUARY, MARCH = 45, 75
"""A day of each."""


@pytest.fixture
def admin(world):
    return world.join("Admin", admin=True)


def stored(world):
    return world.env.backend.get_guild(world.guild.id)


def made_roles(world):
    return [role for role in stored(world).roles.values() if role.name.startswith("Foursquare")]


def holders(world):
    [role] = made_roles(world)
    return {user_id for user_id, member in stored(world).members.items() if role.id in member.role_ids}


async def on_players_page(admin, label=None):
    page = await admin.click(await admin.slash("server"), "Players")
    return await admin.click(page, label) if label else page


async def test_the_first_post_of_a_week_and_of_a_month_names_the_winners_who_are_still_here_once(world):
    third = world.join("Three")
    await post_here(world)
    await store(world, DAY, [(stranger(world, 7), 24), (world.one, 20), (world.two, 20), (third, 19)])
    assert "Champion" not in (await at(world, 3, 15, 9))[0]
    [monday] = await at(world, 3, 16, 9)
    assert "March 2026**\nChampions: **One and Two** · 20 points" in monday
    assert "total of 20" in alt_texts(world.posts()[-1])[0]
    await store(world, DAY + 6, [(third, 5)])
    await world.restart()
    assert "Champion" not in (await at(world, 3, 17, 9))[0]
    assert len(requests(world, "GET", "/members/")) == 3
    assert "🏆 March 2026**\nChampion: **Three** · 24 points" in (await at(world, 4, 1, 9))[0]
    await world.services[Accounts].delete(actor_of(world, third))
    assert "Champion" not in (await at(world, 4, 2, 9))[0]
    assert not any("Three" in text(post) for post in world.posts())


async def test_the_weeks_post_also_names_who_was_furthest_above_their_own_average(world):
    for day in range(DAY - 6, DAY - 1):
        await store(world, day, [(world.one, 20), (world.two, 4 + day % 2)])
    for day in range(DAY, DAY + 3):
        await store(world, day, [(world.one, 21), (world.two, 9)])
    await post_here(world)
    [monday] = await at(world, 3, 16, 9)
    assert "Champion: **One** · 63 points\nMost improved: **Two** · 4.4 points a day above their average" in monday


async def test_a_champion_is_not_most_improved_too_and_a_hide_passes_both_titles_on(world):
    third, admin = world.join("Three"), world.join("Admin", admin=True)
    for day in range(DAY - 6, DAY - 1):
        await store(world, day, [(world.one, 2), (world.two, 2), (third, 2)])
    for day in range(DAY, DAY + 3):
        await store(world, day, [(world.one, 20), (world.two, 9), (third, 5)])
    await post_here(world)
    await at(world, 3, 16, 9)
    for change, named in [
        ({}, "One Two"),
        ({"hide": world.one.actor}, "Two Three"),
        ({"show": world.one.actor}, "One Two"),
    ]:
        await admin.slash("server", **change)
        await wait(world, seconds=5)
        assert re.findall(r"(?:Champion|Most improved): \*\*(\w+)", text(world.posts()[-1])) == named.split()


@pytest.mark.parametrize(("month", "date", "named"), [(3, 30, True), (4, 20, False)])
async def test_after_a_pause_the_next_table_names_the_last_week_played_unless_it_is_long_ago(world, month, date, named):
    await store(world, DAY, [(world.one, 20)])
    await world.two.slash("daily")
    await at(world, month, date, 12)
    [post] = await post_here(world)
    assert ("🏅" in post) == named


async def test_winners_are_named_with_no_set_up_and_wait_for_a_table_that_arrives(world):
    await store(world, DAY - 3, [(world.one, 0), (world.two, None)])
    world.env.inject_error("POST", "/channels/*/messages", status=403, code=50001)
    await world.two.slash("daily")
    await at(world, 3, 11, 12)
    await world.two.slash("daily")
    assert ["2026**\nChampion: **One** · 0 points" in text(post) for post in world.posts()] == [True]


async def test_a_seasons_winners_are_named_once_its_last_daily_has_closed(world, admin):
    await store(world, DAY, [(world.one, 12)])
    question = await admin.click(await admin.click(await admin.slash("server"), "Players"), "New season")
    assert "once its last daily has closed" in text(question)
    await admin.click(question, "Start")
    await store(world, DAY, [(world.two, 15)])
    assert await at(world, 3, 11, 0, 29) == []
    [named] = await at(world, 3, 11, 0, 30)
    assert "Season 1**\nChampion: **Two** · 15 points\n-# It ended on <t:1773154800:D>" in named
    await world.restart()
    assert await at(world, 3, 12, 9) == []
    await admin.slash("server", hide=world.two.actor)
    assert "Champion: **One** · 12 points" in text(world.posts()[0])


async def test_a_seasons_winners_whose_message_was_refused_are_named_in_the_next_table(world, admin):
    await store(world, DAY - 1, [(world.one, 12)])
    world.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=2)
    await admin.click(await on_players_page(admin, "New season"), "Start")
    assert await wait(world) == []
    await world.two.slash("daily")
    assert ["Season 1**\nChampion: **One**" in text(post) for post in world.posts()] == [True]


async def test_the_bot_makes_one_role_without_permissions_and_passes_it_on_each_month(world, admin):
    await store(world, FEBRUARY, [(world.one, 20), (world.two, 3)])
    await store(world, MARCH, [(world.two, 9)])
    assert "⚠️" not in text(await on_players_page(admin, "Make the role"))
    assert [(role.name, role.permissions) for role in made_roles(world)] == [("Foursquare champion", 0)]
    assert len((await exported(world.services, actor_of(world, world.one)))["role_holders"]) == 1
    await at(world, 4, 1, 0, 29)
    assert holders(world) == {world.one.id}
    await at(world, 4, 1, 0, 30)
    assert holders(world) == {world.two.id}
    await on_players_page(admin, "Delete the role")
    assert made_roles(world) == await champions.holders(world.database.reads, world.guild.id) == []


@pytest.mark.parametrize("fails", ["create_role", "edit_role"])
async def test_a_request_that_was_repeated_and_never_answered_leaves_one_role(world, admin, monkeypatch, fails):
    await store(world, FEBRUARY, [(world.one, 20)])
    real = getattr(world.bot.http, fails)

    async def unanswered(*arguments, **fields):
        for _ in range(3):
            await real(*arguments, **fields)
        raise TimeoutError

    with monkeypatch.context() as patch:
        patch.setattr(world.bot.http, fails, unanswered)
        await on_players_page(admin, "Make the role")
        await wait(world, minutes=1)
    await world.restart()
    await wait(world, minutes=1)
    assert [role.name for role in made_roles(world)] == ["Foursquare champion"]
    assert holders(world) == {world.one.id}


async def test_a_chosen_role_from_before_is_taken_back_only_from_those_who_were_given_it(world, admin):
    old = world.guild.create_role("Chosen", position=0)
    given, keeper = (world.guild.add_member(world.env.create_user(name), roles=[old]) for name in "AB")
    await store(world, FEBRUARY, [(stranger(world, given.id), 20)])
    await champions.hold(world.database.writes, Holder(world.guild.id, given.id, old.id))
    await on_players_page(admin, "Make the role")
    assert holders(world) == {given.id}
    assert [old.id in stored(world).members[who.id].role_ids for who in (given, keeper)] == [False, True]


async def test_a_champion_who_rejoins_gets_the_role_back(world, admin):
    await store(world, FEBRUARY, [(world.one, 20), (world.two, 3)])
    await on_players_page(admin, "Make the role")
    member = stored(world).members.pop(world.one.id)
    member.role_ids.clear()
    await wait(world, hours=6)
    assert holders(world) == set()
    stored(world).members[world.one.id] = member
    await wait(world, hours=6)
    assert holders(world) == {world.one.id}


async def test_hiding_a_champion_passes_the_title_and_the_role_on_and_showing_them_brings_both_back(world, admin):
    await store(world, FEBRUARY, [(world.one, 20), (world.two, 3)])
    await on_players_page(admin, "Make the role")
    await post_here(world)
    for option, name, champion in [("hide", "Two", world.two), ("show", "One", world.one)]:
        await admin.slash("server", **{option: world.one.actor})
        await wait(world, seconds=5)
        assert f"Champion: **{name}**" in text(world.posts()[0])
        assert holders(world) == {champion.id}


@pytest.mark.parametrize("refused", [False, True])
async def test_a_champion_who_deletes_their_data_loses_the_role_and_is_forgotten(world, admin, refused):
    await store(world, FEBRUARY, [(world.one, 20), (world.two, 3)])
    await on_players_page(admin, "Make the role")
    if refused:
        world.env.inject_error("DELETE", "/guilds/*", status=403, code=50013)
    await world.services[Accounts].delete(actor_of(world, world.one))
    await wait(world)
    assert holders(world) == ({world.one.id} if refused else set())
    assert await champions.holders(world.database.reads, world.guild.id) == []


async def test_the_panel_says_what_the_bot_lacks_and_the_role_follows_once_it_has_it(world, admin):
    await store(world, FEBRUARY, [(world.one, 20)])
    backend, own = world.env.backend, world.guild.roles[world.bot.user.name]
    backend.edit_role(world.guild.id, own.id, {"permissions": discord.Permissions.text().value})
    assert "I need Manage Roles" in text(await on_players_page(admin, "Make the role"))
    assert made_roles(world) == []
    backend.edit_role(world.guild.id, own.id, {"permissions": discord.Permissions(manage_roles=True).value})
    assert "⚠️" not in text(await on_players_page(admin))
    assert holders(world) == {world.one.id}


async def test_a_role_that_an_admin_deleted_is_not_made_again(world, admin):
    await on_players_page(admin, "Make the role")
    world.env.backend.delete_role(world.guild.id, made_roles(world)[0].id)
    await wait(world, hours=6)
    assert made_roles(world) == []
    assert "Make the role" in buttons(await on_players_page(admin))
