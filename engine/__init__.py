"""The rules of Foursquare as immutable values: no clock, no I/O, standard library only."""

from engine.board import (
    GRID,
    MAX_DOWN,
    MAX_HEIGHT,
    Board,
    IllegalPlacement,
    Pile,
    Placement,
    Rule,
    Standing,
    Window,
)
from engine.cards import CARDS, RANKS, Card, Suit, UnreadableCard
from engine.cells import CELLS, CENTRE, Cell, UnreadableCell
from engine.deals import MAX_CODE_LENGTH, InvalidCode, InvalidDeck, deal, normalise_code
from engine.game import BEST_SCORE, Game, Outcome

__all__ = [
    "BEST_SCORE",
    "CARDS",
    "CELLS",
    "CENTRE",
    "GRID",
    "MAX_CODE_LENGTH",
    "MAX_DOWN",
    "MAX_HEIGHT",
    "RANKS",
    "Board",
    "Card",
    "Cell",
    "Game",
    "IllegalPlacement",
    "InvalidCode",
    "InvalidDeck",
    "Outcome",
    "Pile",
    "Placement",
    "Rule",
    "Standing",
    "Suit",
    "UnreadableCard",
    "UnreadableCell",
    "Window",
    "deal",
    "normalise_code",
]
