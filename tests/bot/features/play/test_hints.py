import io
from dataclasses import replace

from PIL import Image

from bot.core import workers
from bot.core.actor import Actor
from bot.features.daily.service import Dailies
from bot.features.play.screens.reasons import hint
from bot.features.play.service.assistance import Assistance
from bot.features.play.service.dealing import Dealing
from bot.locales import words
from coach import advise
from engine import Game, deal
from render import board_png
from tests.bot.conftest import DAY, daily_game
from tests.bot.reading import buttons, menus, spoken, text
from tests.samples import played, shortest

LOST = shortest("too_many_down")


async def test_hint_and_undo_are_free_in_practice(world):
    game = Game.start(deal("foursquare"))
    advice = advise(game)
    start = await world.one.slash("play", deal="foursquare")
    for shown in [await world.one.click(start, "Hint"), await world.one.slash("hint")]:
        assert not shown.response.ephemeral
        assert f"on {advice.cell} starts a pile. It turns D4 face down." in text(shown)
        assert hint(words("en"), game, advice) in text(shown)
        assert f"about **{round(advice.expected_score)}**" in text(shown)
        assert [label for label, button in buttons(shown).items() if button["style"] == 3] == [str(advice.cell)]
        assert await shown.response.attachments[0].read() == board_png(game, hint=advice.cell, preview=advice.cell)
    shown = await world.one.click(await world.one.click(shown, str(advice.cell)), "Undo")
    assert "38 cards left" in spoken(shown)


async def test_help_in_a_free_game_asks_then_counts_as_a_loss(world, deals):
    deals.append("foursquare")
    asked = await world.one.click(await world.one.click(await world.one.slash("play"), "E4"), "Undo")
    assert "counts as a loss" in text(asked)
    asked = await world.one.click(await world.one.click(asked, "Keep playing"), "Hint")
    assert "No ranked games" in text(await world.one.slash("stats"))
    shown = await world.one.click(asked, "Take the hint")
    assert "· Practice\n" in text(shown)
    assert "37 cards left" in spoken(shown)
    assert "💡" in text(shown)
    assert "Games **1** · won **0%**" in text(await world.one.slash("stats"))
    assert "lost by hint or undo" in text(await world.one.slash("history"))


async def test_a_full_queue_says_so_and_costs_no_ranking(world, monkeypatch):
    monkeypatch.setattr(workers, "MAX_QUEUED", 0)
    await world.one.slash("play")
    refused = await world.one.click(await world.one.slash("hint"), "Take the hint")
    assert refused.ephemeral
    assert "try again" in text(refused)
    assert "Free game" in text(await world.one.slash("play"))


async def test_a_review_is_computed_once_and_can_be_played_on_from(world, deals):
    assert "no finished game" in text(await world.one.slash("review"))
    deals.append(LOST["code"])
    game = played(LOST)
    end = await world.one.play_through(await world.one.slash("play"), game.moves)
    assert "someone else’s" in text(await world.two.click(end, "Review"))
    shown = await world.one.click(end, "Review")
    assert shown.ephemeral
    assert "Find the better move" in buttons(shown)

    world.services.workers.close()
    [choice] = await world.one.suggestions("review", "game", "free")
    assert text(await world.one.slash("review", game=choice["value"])) == text(shown)
    assert "Pick a game" in text(await world.one.slash("review", game="the last one"))
    step = await world.one.click(await world.one.pick(await world.one.click(shown, "All moves"), "step", "3"), "Next")
    assert "Move 5:" in text(step)
    onward = await world.one.click(step, "Play from here")
    assert await onward.response.attachments[0].read() == board_png(played(LOST, 4))
    assert "step" in menus(await world.one.click(step, "All moves"))


async def test_a_game_with_no_moves_can_be_reviewed(world):
    await world.one.slash("play")
    assert "No move cost much." in text(await world.one.click(await world.one.resign(), "Review"))


async def test_a_lost_practice_game_can_be_taken_back(world):
    end = await world.one.play_through(await world.one.slash("play", deal=LOST["code"]), played(LOST).moves)
    shown = await world.one.click(end, "Undo")
    assert await shown.response.attachments[0].read() == board_png(played(LOST, -1))


async def test_an_unsealed_daily_has_a_public_replay_and_a_best_line(world):
    game = daily_game(DAY)
    await world.one.play_through(await world.one.slash("daily"), game.moves)
    world.clock.advance(days=1)
    history = await world.one.slash("history")
    end = await world.one.pick(history, "open", menus(history)["open"]["options"][0]["value"])
    replay = await world.one.click(end, "Watch replay")
    assert replay.ephemeral
    [posted] = (await world.one.click(replay, "Post in the channel")).followups
    assert not posted.ephemeral
    assert Image.open(io.BytesIO(await posted.attachments[0].read())).n_frames >= len(game.moves)
    line = await world.one.click(await world.one.click(await world.one.click(end, "Review"), "All moves"), "Best moves")
    best = Game.replay(game.deck, (await world.services[Dailies].daily(DAY)).line)
    assert best.score >= game.score
    assert f"score {best.score}" in text(line)


async def test_the_history_in_a_dm_does_not_lead_into_the_games_of_a_server(world):
    await world.one.click(await world.one.click(await world.one.slash("play"), "Hint"), "Take the hint")
    in_dm = world.one.actor.user
    history = await in_dm.slash("history")
    menu = menus(history)["open"]
    forfeited = await in_dm.select(history.response, [menu["options"][0]["value"]], custom_id=menu["custom_id"])
    assert "Counted as a loss" in text(forfeited)
    assert "Continue as practice" not in buttons(forfeited)


async def test_a_forfeit_asks_about_the_practice_game_that_it_would_end(world):
    """A restore can leave a button that opens a game away from the venue where it began."""
    await world.one.slash("play")
    here = Actor(world.one.id, "One", world.channel.id, world.guild.id)
    in_dm, assistance = replace(here, server_id=None, channel_id=1), world.services[Assistance]
    practice = await world.services[Dealing].practise(in_dm, "foursquare")
    free = await world.services[Dealing].play(here)
    asked = await assistance.hint(in_dm, free, None)
    assert asked.other_game == practice.record
    assert (await assistance.hint(in_dm, free, None, asked.other_game.id)).advice
