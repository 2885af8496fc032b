"""The coach at the table, knowing only what a player can know."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from coach.positions import Moves, Positions, cell_of
from coach.search import appraise, choose
from coach.weights import shipped
from engine import Card, Cell, Game


class GameOver(ValueError):
    """The game has ended, so there is no placement to advise on."""


@dataclass(frozen=True, slots=True)
class Advice:
    cell: Cell
    expected_score: float
    """The mean score if the coach plays on from that cell, with a loss as 0."""


def safe_moves(game: Game) -> Moves:
    """The placements of the card in hand that do not lose. A game in progress always has one."""
    if game.hand is None:
        raise GameOver(f"The game is over ({game.outcome}), so there is no card to place.")
    return Positions.of(game).moves(np.array([game.hand.rank], np.int8))


def expected_score(position: Positions) -> float:
    """The mean score if the coach plays on from one position, with a loss as 0."""
    network, calibration = shipped()
    return float(calibration.expected_scores(position, appraise(network, position))[0])


def best_placement(game: Game) -> Cell:
    """The coach's cell for the card in hand, chosen without the stock's order. `GameOver` if there is none."""
    moves = safe_moves(game)
    return cell_of(moves.square[choose(shipped().network, moves.after)])


def advise(game: Game) -> Advice:
    """The cell of `best_placement`, with the score to expect from it."""
    moves = safe_moves(game)
    best = choose(shipped().network, moves.after)
    return Advice(cell_of(moves.square[best]), expected_score(moves.after.part(best, best + 1)))


def play_blind(deck: Iterable[Card]) -> Game:
    """The coach's whole game, each card placed before the next is seen."""
    game = Game.start(deck)
    while game.outcome is None:
        game = game.place(best_placement(game))
    return game
