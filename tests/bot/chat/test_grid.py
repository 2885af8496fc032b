import pytest

from bot.chat.screens.grid import grid, with_cards, within_reach
from bot.chat.screens.parts import Screen, Style
from bot.chat.screens.viewer import Viewer
from bot.core.actor import Actor
from bot.features.learning.screens.help import EXAMPLE
from bot.locales import words
from data.players import Preferences
from render.emoji import BACK, FACES, GAP
from tests.bot.reading import walk
from tests.samples import RECORDS, played

EMOJI = {face: {"face": face} for face in FACES}


def cell_buttons(screen):
    return [part for part in walk(screen.components()) if part["type"] == 2]


def test_in_every_recorded_position_a_button_shows_what_lies_on_its_cell():
    for game in (game for record in RECORDS[::3] for game in played(record).positions()):
        screen = Screen(grid(game, lambda cell: f"x:{cell}"))
        cells = within_reach(game.board).cells()
        assert {*game.board, *game.placements()} <= set(cells) <= set(game.board.window.cells())
        assert len({len(row["components"]) for row in screen.components()}) == 1
        named, cards = cell_buttons(screen), cell_buttons(with_cards(screen, EMOJI))
        for cell, by_name, by_card in zip(cells, named, cards, strict=True):
            pile, legal, losing = game.board.get(cell), cell in game.placements(), cell in game.losing_placements
            sign = (pile.top.rank_name if pile.face_up else BACK) if pile else str(cell) if legal else GAP
            assert by_card.pop("emoji") == {"face": (sign, losing)}
            assert by_name == by_card | {"label": str(cell)}
            assert (by_card["custom_id"], by_card.get("disabled", False)) == (f"x:{cell}", not legal)
            assert by_card["style"] == (Style.DANGER if losing else Style.PRIMARY if sign == str(cell) else Style.PLAIN)


@pytest.mark.parametrize("chosen", [True, False])
@pytest.mark.parametrize(("text_only", "label"), [(False, "E\u03363\u0336"), (True, "E3")])
def test_a_losing_cells_name_is_struck_through_unless_it_is_read_aloud(text_only, label, chosen):
    viewer = Viewer(words("en"), Actor(1, "One", 2, preferences=Preferences(named_buttons=chosen, text_only=text_only)))
    buttons = cell_buttons(Screen(viewer.grid(EXAMPLE, str)))
    assert [button["label"] for button in buttons if button["style"] == Style.DANGER] == [label]
    assert all(button["label"] == button["custom_id"] for button in buttons if button["style"] != Style.DANGER)
