import asyncio
from dataclasses import replace

from bot.services.actor import Actor
from tests.bot.conftest import DAY, daily_game
from tests.bot.reading import alt_texts, buttons, menus, text
from tests.bot.services.playing import win_daily

NAMES = ["@everyone", "**x** <@1> https://a.example", "مرحبا بالعالم", "👩‍👩‍👧‍👦" * 8, "\u202eevil", "_" * 32, "# big"]


async def crowd(world, count):
    for user in range(1, count + 1):
        await win_daily(world.services, Actor(user, NAMES[user % len(NAMES)], world.channel.id, world.guild.id))


async def test_an_empty_board_invites_the_first_game_and_a_dm_says_why_it_has_none(world):
    shown = await world.one.slash("leaderboard")
    assert f"Daily #{DAY}" in text(shown)
    assert "Be the first" in text(shown)
    assert "Daily #" in text(await world.one.click(shown, "Play the daily"))
    assert "belongs to a server" in text(await world.one.actor.user.slash("leaderboard"))


async def test_pages_turn_ties_share_a_place_and_the_callers_place_always_shows(world):
    await crowd(world, 12)
    await world.one.slash("daily")
    await world.one.resign()
    shown = await world.one.slash("leaderboard")
    assert text(shown).count("🥇") == 10
    assert "⋯\n`#13` One · lost ◀" in text(shown)
    assert [bad for bad in ("@everyone", "<@1>", "https://", "\u202e", "**x**") if bad in text(shown)] == []
    shown = await world.one.click(shown, "Next")
    assert text(shown).count("🥇") == 2
    assert "Page 2 of 2" in text(shown)
    assert "Next" not in buttons(shown)


async def test_menus_switch_the_board_and_others_get_their_own_copy(world):
    await crowd(world, 1)
    shown = await world.one.pick(await world.one.slash("leaderboard", board="best"), "rankperiod", "season")
    assert "Best · Season 1" in text(shown)
    copy = await world.two.pick(shown, "rankboard", "streak")
    assert copy.ephemeral
    assert "**1** day" in text(copy)
    assert "Two is not on this board yet" in text(copy)
    assert "rankperiod" not in menus(copy)
    assert "Best · Season 1" in text(shown)
    assert "added up" in text(await world.two.pick(copy, "rankboard", "form"))


async def test_stats_of_another_player_show_only_this_server(world):
    at_home = Actor(world.one.id, "One", 5)
    await win_daily(world.services, at_home)
    world.clock.advance(days=1)
    await win_daily(world.services, replace(at_home, server_id=world.guild.id))
    own, seen = await world.one.slash("stats"), await world.two.slash("stats", player=world.one.actor)
    scores = [daily_game(day).score for day in (DAY, DAY + 1)]
    assert "Games **2** · won **100%**" in text(own)
    assert f"Mean score **{sum(scores) / 2:.1f}** · best **{max(scores)}**" in text(own)
    assert alt_texts(own) == [f"Latest scores, oldest first: {scores[0]}, {scores[1]}."]
    assert "Games **1**" in text(seen)
    assert "streak **1** · longest **1**" in text(seen)
    assert "No ranked games yet" in text(await world.two.slash("stats"))


async def test_nobody_holds_a_slot_while_waiting_for_a_report(world, monkeypatch):
    slots = world.bot.admission.slots = asyncio.Semaphore(1)
    run, held = world.database.reports._pool.run, []

    async def watched(statement, **values):
        held.append(slots.locked())
        return await run(statement, **values)

    monkeypatch.setattr(world.database.reports._pool, "run", watched)
    await world.one.slash("daily")
    ending = await world.one.resign()
    for label in ("Share", "Rankings"):
        await world.one.click(ending, label)
    for command in ("leaderboard", "stats", "history", "review", "privacy export"):
        await world.one.slash(command)
    assert set(held) == {False}
