from dataclasses import replace
from datetime import UTC, datetime

import pytest

from bot.chat.screens.viewer import Viewer
from bot.core import lifecycle
from bot.core.turn import Turn
from bot.features.play.screens.ending import ending_screen
from bot.features.play.service.endings import Ending, Endings
from bot.locales import words
from coach import best_line
from data import games
from data.dailies import Daily
from data.games import Kind, Result
from engine import Game, deal
from render import board_png
from tests.bot.playing import actor
from tests.bot.wired import WIRING
from tests.samples import played, shortest


async def won(services, score, kind=Kind.FREE):
    services.clock.advance(minutes=1)
    record = lifecycle.new_game(actor(), kind, "any", services.clock())
    record = lifecycle.ended(record, Result.WON, services.clock(), score)
    await games.add(services.database.writes, record)
    return record


async def honours(services, record):
    ending = await services[Endings].of(actor(), Turn(record, record.replay()))
    return ending.personal_best, ending.first_win


async def test_a_personal_best_beats_every_earlier_ranked_score_and_has_not_been_beaten_since(services):
    assert await honours(services, await won(services, 24, Kind.PRACTICE)) == (False, False)
    first = await won(services, 0)
    assert await honours(services, first) == (True, True)
    best = await won(services, 12)
    assert await honours(services, best) == (True, False)
    assert await honours(services, first) == (False, False)
    for score in (11, 12):
        assert await honours(services, await won(services, score)) == (False, False)
    assert await honours(services, best) == (True, False)


def last_screen(game, kind=Kind.FREE, **found):
    record = lifecycle.new_game(actor(), kind, "any", datetime.now(UTC))
    record = lifecycle.ended(record, Result(game.outcome), record.started_at, game.score)
    ending = Ending(Turn(record, game), False, None, None, **found)
    return ending_screen(Viewer(words("en"), actor(), WIRING.mode_screens), ending)


def test_a_loss_leaves_its_lesson_to_the_review():
    said = last_screen(played(shortest("stock_empty"))).text
    assert [line for line in said.splitlines() if "💡" in line] == [
        "💡 Tap **Review** to see what the computer coach would do."
    ]


def test_only_a_rare_win_is_celebrated():
    game, perfect = played(shortest("won")), Game.replay(deal("picnic"), best_line(deal("picnic")))
    usual, best = last_screen(game), last_screen(game, personal_best=True)
    assert f"### Won · score {game.score}\n" in usual.text
    assert (usual.files[0].data, "🏅" in usual.text) == (board_png(game, confetti=False), False)
    assert (best.files[0].data, "personal best" in best.text) == (board_png(game), True)
    for kind, picture in ((Kind.FREE, "perfect.png"), (Kind.PRACTICE, "board.png")):
        screen = last_screen(perfect, kind)
        assert "### 🌟 Perfect · score 24" in screen.text
        assert screen.files[0].name == picture


@pytest.mark.parametrize(
    ("day", "score", "beat"), [(69, 21, True), (69, 20, False), (69, None, False), (None, 21, False)]
)
def test_only_the_attempt_at_a_daily_can_beat_the_coach(day, score, beat):
    record = replace(lifecycle.new_game(actor(), Kind.DAILY, "any", datetime.now(UTC)), day=day, score=score)
    assert Ending(Turn(record, record.replay()), False, Daily(69, "any", 20), None).beat_coach == beat


def test_a_mode_chooses_the_heading_and_whether_there_is_confetti(monkeypatch):
    game = played(shortest("won"))
    monkeypatch.setattr(WIRING.mode_screens[Kind.FREE], "headline", lambda *_: "Beaten")
    monkeypatch.setattr(WIRING.mode_screens[Kind.FREE], "celebrates", lambda _: False)
    screen = last_screen(game, personal_best=True)
    assert "### Beaten" in screen.text
    assert "Won" not in screen.text
    assert screen.files[0].data == board_png(game, confetti=False) != board_png(game)
