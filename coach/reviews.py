"""A game gone through move by move, to tell the points lost by choices from those won or lost by the draw."""

from itertools import pairwise

from coach.account import Review, TurnReview
from coach.advice import advise, expected_score
from coach.positions import Positions
from engine import Game

_TOO_CLOSE_TO_CALL = 0.05
"""A smaller difference between two cells is well within the coach's own error, and costs nothing."""


def _rounded(score: float) -> float:
    """To a binary fraction, so that a review's sums are exact in floating point."""
    return round(score * 1024) / 1024


def _review_turn(before: Game, after: Game) -> TurnReview:
    played, advice = after.moves[-1], advise(before)
    best = _rounded(advice.expected_score)
    if played == advice.cell:
        return TurnReview(played, played, best, best)
    if after.board.overturned:
        return TurnReview(played, advice.cell, best, 0.0)
    # A cell that the coach passed over early can look better at full depth. The player gets the benefit of the doubt.
    expected = _rounded(expected_score(Positions.of(after)))
    return TurnReview(played, advice.cell, best, best if expected > best - _TOO_CLOSE_TO_CALL else expected)


def review(game: Game) -> Review:
    """Judge each move on the cards that had been drawn by then. The game may be finished or not."""
    positions = list(game.positions())
    start = _rounded(expected_score(Positions.of(positions[0])))
    turns = tuple(_review_turn(before, after) for before, after in pairwise(positions))
    if game.outcome:
        return Review(start, turns, float(game.score or 0))
    return Review(start, turns, turns[-1].expected_played if turns else start)
