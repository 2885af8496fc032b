"""Chooses moves from what a player can know, which leaves out the order of the stock."""

from collections.abc import Iterable

import numpy as np

from coach.positions import Moves, Positions, cell_of
from coach.search import choose
from coach.weights import shipped
from engine import Card, Cell, Game


def safe_moves(game: Game) -> Moves:
    """The placements of the card in hand that do not lose. A game in progress always has one."""
    if game.hand is None:
        raise ValueError(f"The game is over ({game.outcome}), so there is no card to place.")
    return Positions.of(game).moves(np.array([game.hand.rank], np.int8))


def best_placement(game: Game) -> Cell:
    """The coach's cell for the card in hand, chosen without the stock's order. A finished game raises `ValueError`."""
    moves = safe_moves(game)
    return cell_of(moves.square[choose(shipped().network, moves.after)])


def play_blind(deck: Iterable[Card]) -> Game:
    """Have the coach play a whole game, in which it places each card before it sees the next."""
    game = Game.start(deck)
    while game.outcome is None:
        game = game.place(best_placement(game))
    return game
