"""Positions written as text, for lessons and tests."""

from engine.board import Pile
from engine.cards import Card
from engine.cells import Cell
from engine.game import Game


def position(diagram: str, hand: str, corner: str = "C3") -> Game:
    """Read rows such as `9S #4H 6Cx3 .`: `#` is face down, `x3` a height, `.` empty. `corner` is the top left."""
    origin = Cell.parse(corner)
    piles = {}
    for down, line in enumerate(diagram.strip().splitlines()):
        for across, word in enumerate(line.split()):
            if word != ".":
                name, _, height = word.lstrip("#").partition("x")
                cell = Cell(origin.row + down, origin.column + across)
                piles[cell] = Pile(Card.parse(name), int(height or 1), not word.startswith("#"))
    return Game.arrange(piles, Card.parse(hand))
