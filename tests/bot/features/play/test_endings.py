import asyncio
from datetime import UTC, datetime

import pytest

from bot.chat.screens.viewer import Viewer
from bot.core import lifecycle
from bot.core.turn import Turn
from bot.features.play.screens.ending import ending_screen
from bot.features.play.service import sharing
from bot.features.play.service.endings import Ending, Endings
from bot.locales import words
from data import games, shares
from data.games import Kind, Result
from data.shares import Share, Shared
from engine import Cell, Game, deal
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


def last_screen(game):
    record = lifecycle.new_game(actor(), Kind.FREE, "any", datetime.now(UTC))
    record = lifecycle.ended(record, Result(game.outcome), record.started_at, game.score)
    return ending_screen(
        Viewer(words("en"), actor(), WIRING.mode_screens), Ending(Turn(record, game), False, None, None)
    )


@pytest.mark.parametrize(
    ("moves", "most_up", "advice"),
    [
        ("C4 D3 D5 D2 C2 E4 E3", 4, "`/review` finds"),
        ("D4 D4 D4 C4 D3 D5 D2 C2 E4 E3", 4, "you stacked 3 times"),
    ],
)
def test_a_loss_says_how_near_it_came_and_what_to_do_better(moves, most_up, advice):
    said = last_screen(Game.replay(deal("foursquare"), map(Cell.parse, moves.split()))).text
    assert f"**{most_up} of 16** piles face up" in said
    assert advice in said


def test_a_mode_chooses_the_heading_and_whether_there_is_confetti(monkeypatch):
    game = played(shortest("won"))
    monkeypatch.setattr(WIRING.mode_screens[Kind.FREE], "headline", lambda *_: "Beaten")
    monkeypatch.setattr(WIRING.mode_screens[Kind.FREE], "celebrates", lambda _: False)
    screen = last_screen(game)
    assert "### Beaten" in screen.text
    assert "Won" not in screen.text
    assert screen.files[0].data == board_png(game, confetti=False) != board_png(game)


async def test_of_taps_that_overlap_one_posts_and_a_post_lost_in_a_crash_can_be_made_later(services, clock):
    database, share = services.database, Share((await won(services, 1)).id, Shared.RESULT, 7)

    def claim(share):
        return sharing.claim(database, 1, share, clock())

    assert (await asyncio.gather(*(claim(share) for _ in range(3)))).count(None) == 1
    assert await claim(share._replace(channel_id=8)) is await claim(share._replace(what=Shared.REPLAY)) is None
    clock.advance(minutes=1)
    assert await claim(share) is None
    await shares.confirm(database.writes, share)
    posted_at = clock()
    clock.advance(days=400)
    assert await claim(share) == posted_at
