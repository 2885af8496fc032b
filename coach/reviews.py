"""A game gone through move by move, to tell the points lost by choices from those won or lost by the draw."""

from dataclasses import replace

from coach.account import Review, TurnReview
from coach.advice import best_placement, expected_score
from coach.positions import Positions
from coach.reasons import TOO_CLOSE_TO_CALL, Prospect, explain
from coach.weights import shipped_name
from engine import Cell, Game

UNKNOWN_WEIGHTS = "unknown"


def _rounded(score: float) -> float:
    """To a binary fraction, so that a review's sums are exact in floating point."""
    return round(score * 1024) / 1024


def review_move(before: Game, cell: Cell) -> TurnReview:
    """Judge one placement of the card in hand, or raise `IllegalPlacement`."""
    played, best = Prospect(before, cell), Prospect(before, best_placement(before))
    most = _rounded(best.expected_score)
    if cell == best.cell:
        return TurnReview(cell, cell, most, most)
    expected = _rounded(played.expected_score)
    # A cell that the coach passed over early can look better at full depth. The player gets the benefit of the doubt.
    if expected > most - TOO_CLOSE_TO_CALL and not played.game.board.overturned:
        expected = most
    return TurnReview(cell, best.cell, most, expected, explain(played, best, most - expected))


def _start(first: Game) -> float:
    return _rounded(expected_score(Positions.of(first)))


def review(game: Game) -> Review:
    """Judge each move on the cards that had been drawn by then. The game may be finished or not."""
    positions = list(game.positions())
    start, turns = _start(positions[0]), tuple(map(review_move, positions, game.moves))
    stopped_at = turns[-1].expected_played if turns else start
    return Review(start, turns, float(game.score or 0) if game.outcome else stopped_at, shipped_name())


def with_reasons(game: Game, old: Review) -> Review:
    """A review that was stored without reasons, with them. Its cells and figures stay as they are."""

    def explained(before: Game, turn: TurnReview) -> TurnReview:
        if turn.played == turn.best:
            return turn
        return replace(turn, reasons=explain(Prospect(before, turn.played), Prospect(before, turn.best), turn.cost))

    positions = list(game.positions())
    # Such a review does not name its weights, but other weights would expect another score at the start.
    weights = shipped_name() if abs(_start(positions[0]) - old.start) <= 1 / 1024 else UNKNOWN_WEIGHTS
    return replace(old, turns=tuple(map(explained, positions, old.turns)), weights=weights)
