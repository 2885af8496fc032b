from bot.screens.grid import grid, with_cards
from bot.screens.parts import Screen, Style
from render.emoji import BACK, FACES, GAP
from tests.bot.reading import walk
from tests.samples import RECORDS, played

EMOJI = {face: {"face": face} for face in FACES}


def cell_buttons(screen):
    return [part for part in walk(screen.components()) if part["type"] == 2]


def test_in_every_recorded_position_a_button_shows_what_lies_on_its_cell():
    for game in (game for record in RECORDS[::3] for game in played(record).positions()):
        screen = Screen(grid(game, lambda cell: f"x:{cell}"))
        cells, named, cards = game.board.window.cells(), cell_buttons(screen), cell_buttons(with_cards(screen, EMOJI))
        for cell, by_name, by_card in zip(cells, named, cards, strict=True):
            pile, legal, losing = game.board.get(cell), cell in game.placements(), cell in game.losing_placements
            sign = (pile.top.rank_name if pile.face_up else BACK) if pile else str(cell) if legal else GAP
            assert by_card.pop("emoji") == {"face": (sign, losing)}
            assert by_name == by_card | {"label": str(cell)}
            assert (by_card["custom_id"], by_card.get("disabled", False)) == (f"x:{cell}", not legal)
            assert by_card["style"] == (Style.DANGER if losing else Style.PRIMARY if sign == str(cell) else Style.PLAIN)
