import pytest

from bot.chat.screens import describe
from bot.chat.screens.viewer import Viewer
from bot.core import lifecycle
from bot.core.actor import Actor
from bot.core.turn import Turn
from bot.features.play.screens.board import board_screen
from bot.locales import words
from data.games import Kind
from engine import Cell
from engine.diagrams import position
from tests.bot.wired import WIRING
from tests.samples import WINS, played

CORNER = ". 3S 8H \n 2D 4C . \n 9S . ."


@pytest.mark.parametrize(
    ("hand", "said"),
    [
        ("5H", "flipped nothing. It is neither highest nor lowest."),
        ("3H", "flipped nothing. A tie is neither highest nor lowest."),
        ("9H", "flipped D3, E3. Highest in its row."),
        ("AH", "flipped D3, E3, C4, C5. Lowest in its row. Lowest in its column."),
    ],
)
def test_a_move_says_what_it_flipped_and_why(hand, said):
    placement = position(CORNER, hand=hand).preview(Cell.parse("C3"))
    assert describe.effect(words("en"), placement, why=True).endswith(f"on C3 {said}")
    assert describe.effect(words("en"), placement).endswith(f"on C3 {said.partition('.')[0]}.")


@pytest.mark.parametrize(("last_pile", "hopeless"), [("9S", False), ("9Sx2", True)])
@pytest.mark.parametrize("kind", [Kind.FREE, Kind.DAILY])
def test_a_board_says_when_the_grid_can_no_longer_be_filled(clock, kind, last_pile, hopeless):
    game = position(f"ASx4 2Sx4 3Sx4 4Sx4 \n 5Sx4 6Sx4 7Sx4 8Sx4 \n {last_pile}", hand="5H")
    actor = Actor(1, "One", 1)
    turn = Turn(lifecycle.new_game(actor, kind, "any", clock()), game)
    said = board_screen(Viewer(words("en"), actor, WIRING.mode_screens), turn).text
    assert ("Too few cards" in said) == hopeless
    assert ("keep your streak" in said) == (hopeless and kind is Kind.DAILY)
    assert ("best possible" in said) != hopeless


def test_a_line_without_a_face_up_card_is_said_in_plain_words():
    placement = position("#4C", hand="9H", corner="D4").preview(Cell.parse("E4"))
    assert describe.effect(words("en"), placement, why=True).endswith("D4. The only card face up in its row.")


def test_the_best_possible_score_falls_from_24_to_the_score_and_marks_each_point_that_it_loses():
    for record in WINS:
        *positions, won = played(record).positions()
        bests = [describe.best_possible(game) for game in positions]
        assert (bests[0], bests[-1]) == (24, won.score)
        for game, before, now in zip(positions[1:], bests, bests[1:], strict=False):
            said = describe.status(words("en"), game)
            assert f"best possible **{now}**" in said
            assert before - now == ("(−1)" in said)
