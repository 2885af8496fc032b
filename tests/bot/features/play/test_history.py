"""`/history`, and posting from a last screen."""

import re

from bot.chat.screens.plain import timestamp
from bot.core import lifecycle
from bot.core.actor import Actor
from bot.core.preferences import PlayerSettings
from bot.features.coaching.service.reviewing import Reviewing
from bot.features.duels.service.duelling import Duelling
from data import games
from data.games import Kind, Result
from tests.bot.conftest import DAY
from tests.bot.playing import win_daily
from tests.bot.reading import buttons, menus, spoken, text


def actor_of(world, player):
    return Actor(player.id, player.actor.name, world.channel.id, world.guild.id)


async def left_practice(world, codes):
    for code in codes:
        world.clock.advance(minutes=1)
        record = lifecycle.new_game(actor_of(world, world.one), Kind.PRACTICE, code, world.clock())
        await games.add(world.database.writes, lifecycle.ended(record, Result.RESIGNED, world.clock()))


def numbered(shown):
    return {int(n): when for n, when in re.findall(r"^(\d+)\. Practice `deal .* · (.*)", text(shown), re.MULTILINE)}


async def test_numbers_run_on_over_pages_and_review_takes_them(world):
    await left_practice(world, [f"deal {n}" for n in range(13)])
    await world.one.slash("daily")
    shown = await world.one.slash("history")
    assert f"- Daily #{DAY} · **unfinished**" in text(shown)
    assert (shown.ephemeral, menus(shown)["open"]["options"][1]["label"]) == (True, "1. Practice deal 12 · abandoned")
    listed = numbered(shown)
    shown = await world.one.click(shown, "Next")
    assert "to finish" not in text(shown)
    listed |= numbered(shown)
    assert (list(listed), len(set(listed.values()))) == (list(range(1, 14)), 13)
    for number in (1, 11):
        game_id = await world.services[Reviewing].id_of(actor_of(world, world.one), number)
        assert listed[number] == timestamp((await games.get(world.database.reads, game_id)).ended_at)


async def test_all_that_waits_is_listed_and_can_be_opened(world):
    assert "no finished games" in text(await world.one.slash("history"))
    await world.one.click(await world.one.slash("play"), "E4")
    await world.one.slash("daily", date=str(DAY - 2))
    await world.one.slash("duel", opponent=world.two.actor)
    shown = await world.one.slash("history")
    for line in ("- Free game · **unfinished**", f"- Practice on daily #{DAY - 2}, 8 Mar"):
        assert line in text(shown)
    assert "duelshow" in menus(shown)
    assert "37 cards left" in spoken(await world.one.pick(shown, "open", menus(shown)["open"]["options"][0]["value"]))


async def test_a_race_that_one_has_joined_can_be_opened_until_its_lobby_lapses(world):
    await world.one.slash("race")
    shown = await world.one.slash("history")
    assert "1 round of 10 minutes" in text(shown)
    assert "### Races" not in text(await world.two.slash("history"))
    menu = menus(shown)["race"]
    assert "Start" in buttons(await world.one.pick(shown, "race", menu["options"][0]["value"]))
    world.clock.advance(days=1)
    assert "### Races" not in text(await world.one.slash("history"))


async def test_a_page_of_the_longest_names_fits_one_message(world):
    await left_practice(world, ["`<" * 31 + f"{n:02}" for n in range(11)])
    for number in range(12):
        rival = Actor(number + 1, "<" * 32, world.channel.id, world.guild.id)
        await world.services[Duelling].challenge(rival, (world.one.id, "One"), "en")
    assert len(menus(await world.one.slash("history"))["duelshow"]["options"]) == 12


async def test_share_and_replay_each_post_once_and_replay_says_that_it_will(world):
    won = await win_daily(world.services, actor_of(world, world.one))
    world.clock.advance(days=2)
    await world.services[PlayerSettings].change(actor_of(world, world.one), text_only=True)
    end = await world.one.pick(await world.one.slash("history"), "open", str(won.record.id))
    assert "first win" in text(end)
    before = len(world.posts())
    replay = await world.one.click(end, "Watch replay")
    assert (replay.response.ephemeral, len(world.posts())) == (True, before)
    for posts, (shown, label) in enumerate([(end, "Share"), (replay, "Post in the channel")], before + 1):
        await world.one.click(shown, label)
        again = await world.one.click(shown, label)
        asked = (again.followups or [again.response])[-1]
        assert (asked.ephemeral, len(world.posts())) == (True, posts)
