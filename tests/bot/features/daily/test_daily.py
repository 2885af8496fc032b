import json
import logging
import re

from bot.core.actor import Actor
from bot.core.preferences import PlayerSettings
from bot.features.daily.service import Dailies
from data import dailies, games, servers
from engine import Card, Cell, Game, deal
from render import board_png
from tests.bot.conftest import DAY, daily_game
from tests.bot.reading import buttons, spoken, text

GAME = daily_game(DAY)


async def finished(player, day=DAY):
    return await player.play_through(await player.slash("daily"), daily_game(day).moves)


async def test_the_daily_is_private_has_no_help_and_runs_beside_a_free_game(world):
    await world.one.click(await world.one.slash("play"), "E4")
    shown = await world.one.slash("daily")
    assert shown.ephemeral
    assert f"Daily #{DAY} · closes <t:1773187200:R>" in text(shown)
    assert "Hint" not in buttons(shown)
    assert "no hints" in text(await world.one.slash("hint"))
    typed = await world.one.slash("place", cell="C4")
    assert typed.ephemeral
    assert f"Daily #{DAY}" in text(typed)
    assert "on E4" in text(await world.one.slash("play"))


async def test_a_result_gives_the_score_then_the_rank_and_the_coach_last(world):
    await world.two.slash("daily")
    await world.two.resign()
    await finished(world.one)
    await world.restart()
    shown = await world.one.slash("daily")
    order = ["Your first win", "**Rank 1 of 2**\n🔥 Streak: 1 day", "<t:1773187200:R>", "scored **20**"]
    assert sorted(order, key=text(shown).index) == order
    assert list(buttons(shown)) == ["Share", "Review", "Rankings", "Remind me"]
    assert "· Rank 1 of 2\n" in text(await world.one.click(shown, "Share"))
    world.clock.advance(days=2)
    assert f"Daily #{DAY} · 10 Mar 2026\n🥇 __**One**__" in text(await world.one.click(shown, "Rankings"))


async def test_share_is_copyable_text_whose_button_starts_the_readers_daily(world):
    await finished(world.one)
    world.clock.advance(days=1)
    game = daily_game(DAY + 1)
    shared = await world.one.click(await finished(world.one, DAY + 1), "Share")
    heading, summary, *trace, mark, streak = shared.response.content.splitlines()
    assert not shared.ephemeral
    assert (heading, summary) == (
        f"Foursquare #{DAY + 1} · One",
        f"Won · score {game.score} · First to finish",
    )
    drawn = [[1 if pile == "🟩" else int(pile) for pile in re.findall("🟩|[2-4]", line)] for line in trace]
    window = game.board.window
    assert drawn == [[game.board[Cell(row, column)].height for column in window.columns] for row in window.rows]
    assert (mark, streak) == (f"{24 - game.score} cards stacked · Coach’s score: 20", "🔥 Streak: 2 days")
    own = await world.two.click(shared, "Play today’s daily")
    assert own.ephemeral
    assert "**Two** · Daily" in text(own)


async def test_earlier_dailies_are_practice_and_others_say_when_they_open(world):
    shown = await world.one.slash("daily", date="yesterday")
    assert await shown.response.attachments[0].read() == board_png(Game.start(daily_game(DAY - 1).deck))
    assert "Practice on daily" in text(shown)
    assert "Replace this" in text(asked := await world.one.slash("daily", date="8 March"))
    assert "38 cards" in spoken(await world.one.click(asked, "Replace"))
    assert f"#{DAY + 2} opens <t:1773273600:R>" in text(await world.one.slash("daily", date="2026-03-12"))
    assert "no such daily" in text(await world.one.slash("daily", date="2025-12-31"))
    assert "no such daily" in text(await world.one.slash("daily", date="2999-12-31"))
    assert "can’t read" in text(await world.one.slash("daily", date="some day"))
    world.clock.advance(hours=12)
    sealed = await world.two.slash("daily", date="yesterday")
    assert "practice <t:1773232200:R>" in text(sealed)
    assert f"Practice on daily #{DAY - 1}" in text(await world.two.click(sealed, f"Practise #{DAY - 1}"))


async def test_an_old_dailys_best_line_needs_no_game(world):
    game = daily_game(DAY - 1)
    await dailies.set_line(world.database.writes, DAY - 1, game.moves)
    await world.services[PlayerSettings].change(Actor(world.one.id, "One", 5), text_only=True)
    sealed = await world.one.slash("daily", best_line=True)
    assert "still being played" in text(sealed)
    for shown in (
        await world.one.click(sealed, f"Best moves of #{DAY - 1}"),
        await world.one.slash("daily", date="yesterday", best_line=True),
    ):
        assert f"in advance: score {game.score}" in text(shown)
    assert not await games.has_any(world.database.reads, world.one.id)


async def test_a_daily_from_history_counts_here_or_says_that_it_does_not(world):
    async def from_history(player, server_id):
        turn = await world.services[Dailies].open(Actor(player.id, player.actor.name, 5, server_id))
        return await player.pick(await player.slash("history"), "open", str(turn.record.id))

    shown = await from_history(world.one, 200)
    assert "does not count" not in text(shown)
    assert "First to finish" not in text(await world.one.resign())
    assert "One**__ · lost" in text(await world.one.slash("leaderboard"))

    await servers.put(world.database.writes, servers.Server(300, "Pacific/Auckland"))
    assert "does not count here" in text(await from_history(world.two, 300))
    assert "not in the rankings here" in text(await world.two.resign())


async def test_a_date_that_could_be_either_way_round_asks(world):
    asked = await world.one.slash("daily", date="3/8")
    assert list(buttons(asked)) == ["Mon, 3 Aug 2026 · #215", "Sun, 8 Mar 2026 · #67"]
    assert "Practice on" in text(await world.one.click(asked, "Sun, 8 Mar 2026 · #67"))
    assert list(buttons(await world.one.slash("daily", date="22"))) == [
        "Thu, 22 Jan 2026 · #22",
        "Sun, 22 Feb 2026 · #53",
    ]
    assert "can’t read" in text(await world.one.slash("daily", date="last week"))
    assert list(buttons(await world.one.slash("daily", date="yesturday"))) == ["Mon, 9 Mar 2026 · #68"]
    assert [choice["value"] for choice in await world.one.suggestions("daily", "date", "2/3")] == [
        "2026-03-02",
        "2026-02-03",
    ]
    assert (await world.one.suggestions("daily", "date", ""))[0]["name"] == f"#{DAY - 1} · Mon, 9 Mar 2026"
    assert (await world.one.suggestions("daily", "date", "february"))[0]["value"] == "2026-02-28"


async def test_yesterdays_unfinished_game_is_offered_after_midnight(world):
    shown = await world.one.click(await world.one.slash("daily"), "E4")
    assert "closes" not in text(shown)
    world.clock.advance(hours=8)
    assert "closes <t:1773187200:R>" in text(await world.one.slash("daily")), "at midnight, as its table says"
    world.clock.advance(hours=1, minutes=10)
    todays, grace = await world.one.slash("daily"), f"Daily #{DAY} · time runs out <t:1773189000:R>"
    assert grace in text(todays)
    shown = await world.one.click(todays, f"Finish #{DAY}")
    assert grace in text(shown)
    world.clock.advance(minutes=20)
    shown = await world.one.click(shown, "E4")
    assert "Expired" in text(shown)
    assert "Today’s daily" in buttons(shown)


async def test_nothing_sent_or_logged_gives_a_sealed_deal_away(world, deals, caplog):
    """Each game stops after one move, so only its first three cards may ever be named."""
    caplog.set_level(logging.INFO)
    caplog.set_level(logging.DEBUG, "bot")
    one, code = world.one, (await world.services[Dailies].daily(DAY)).code
    deals += ["sealed free", "sealed duel"]
    await one.click(await one.slash("play"), "E4")
    challenge = await world.two.slash("duel")
    boards = [(await one.click(challenge, "Accept")).followups[0], await one.slash("daily")]
    for board in boards:
        end = await one.play_through(board, ["E4", "Resign", "Resign"])
        review = await one.click(await one.click(end, "Review"), "All moves")
        assert review.response.ephemeral
        assert "Best moves" not in buttons(review)
        assert "Play from here" not in buttons(await one.click(review, "Step through"))
    in_dm = one.actor.user
    replay = await in_dm.click((await in_dm.slash("daily")).response, label="Watch replay")
    assert buttons(replay) == {}
    await one.click(end, "Share")
    for command in ("history", "stats", "leaderboard", "review", "daily"):
        await one.slash(command)
    await one.suggestions("review", "game", "")
    export = await (await one.slash("privacy export")).response.attachments[0].read()

    everything = (
        json.dumps([r.json for r in world.env.http_requests], ensure_ascii=False) + export.decode() + caplog.text
    )
    codes = [code, "sealed free", "sealed duel"]
    seen = {card for sealed in codes for card in deal(sealed)[:3]}
    suits = str.maketrans("♠♥♦♣", "SHDC")
    named = {Card.parse(name) for name in re.findall(r"\b(?:A|10|[2-9])[SHDC]\b", everything.translate(suits))}
    assert named
    assert named <= seen
    assert [sealed for sealed in codes if sealed in everything] == []
