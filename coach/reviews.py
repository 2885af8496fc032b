"""A game gone through move by move, to tell the points lost by choices from those won or lost by the draw.

Every move is searched one card ahead. Only those that might be among the costliest get the coach's full search.
"""

import math
from dataclasses import replace
from functools import cache

import numpy as np

from coach.account import COSTLIEST, TOO_CLOSE_TO_CALL, Review, TurnReview
from coach.advice import safe_moves
from coach.facts import Explanation, Fact
from coach.positions import Positions, cell_of
from coach.reasons import Prospect, explain
from coach.search import PLAN, SAME, Stage, after_each_rank, appraise, over_the_draw, shortlisted
from coach.weights import shipped, shipped_name
from engine import Cell, Game

UNKNOWN_WEIGHTS = "unknown"

_QUICK, _FULL = PLAN
_MEAN_UNDERESTIMATE = 0.05
"""The full search finds a costly move this much worse than the quick search does, on average."""
_DOUBT, _DOUBT_FOR_A_POINT = 0.26, 0.3
"""The full search seldom adds more to a move's cost than `_DOUBT`, plus `_DOUBT_FOR_A_POINT` times the cost up to 1."""
_OPENING_MOVES = 8
"""Up to this move the two searches differ less, in proportion to the move's number."""


def _rounded(score: float) -> float:
    """The score rounded to a binary fraction, so that a review's sums are exact in floating point."""
    return round(score * 1024) / 1024


class _Move:
    """A played cell beside the coach's shortlist. It is judged by the quick search until `search_fully` is called."""

    def __init__(self, before: Game, cell: Cell) -> None:
        self._before, self._cell = before, cell
        self._loses = before.board.loses(before.preview(cell))
        moves = safe_moves(before)
        self._cells, self._after = [cell_of(square) for square in moves.square], moves.after
        self._shortlist, self._values = np.arange(len(self._cells)), shipped().network.values(moves.after)
        self._search(_QUICK, _MEAN_UNDERESTIMATE)

    def search_fully(self) -> None:
        self._search(_FULL, 0)

    def _search(self, stage: Stage, underestimate: float) -> None:
        """Run one stage of `choose` with the played cell included, and keep the figures that a review needs."""
        network, calibration = shipped()
        self._shortlist = self._shortlist[shortlisted(self._values, np.zeros_like(self._shortlist), stage.cells)]
        cells = [self._cells[index] for index in self._shortlist]
        if self._cell not in cells and not self._loses:
            cells.append(self._cell)
        positions = self._after.take(np.array([self._cells.index(cell) for cell in cells]))
        by_rank = after_each_rank(network, positions, stage.replies)
        values = over_the_draw(positions, by_rank)
        scores = calibration.expected_scores(positions, values)
        self._values, self._by_rank = values[: len(self._shortlist)], dict(zip(cells, by_rank.T, strict=True))

        best = int(self._values.argmax())
        self._best, self._expected_best, self._expected_played = cells[best], _rounded(scores[best]), 0.0
        self._best_rival = self._expected_best
        if self._loses:
            return
        played = cells.index(self._cell)
        self._expected_played = _rounded(scores[played])
        self._best_rival = scores[abs(values - values[played]) > SAME].max(initial=-math.inf)
        # A cell that the coach passed over early can look better now. The player gets the benefit of the doubt.
        if self.cost < TOO_CLOSE_TO_CALL:
            self._expected_played = self._expected_best
        else:
            self._expected_best = _rounded(min(scores[best] + underestimate, positions.ceiling[best].item()))

    @property
    def cost(self) -> float:
        return self._expected_best - self._expected_played

    @property
    def possible_cost(self) -> float:
        """The most that the full search is likely to find. It is negative if the played cell leads by far."""
        behind = self._best_rival - self._expected_played
        doubt = _DOUBT + _DOUBT_FOR_A_POINT * min(behind, 1)
        return behind + doubt * min(self._before.placed / _OPENING_MOVES, 1)

    def reviewed(self) -> TurnReview:
        reasons: tuple[Explanation, ...] = ()
        if self._loses:
            reasons = (Explanation(Fact.LOSES, self._cell, self._best),)
        elif self._cell != self._best:
            played, best = (Prospect(self._before, cell, self._by_rank[cell]) for cell in (self._cell, self._best))
            reasons = explain(played, best, self.cost)
        return TurnReview(self._cell, self._best, self._expected_best, self._expected_played, reasons)


def review_move(before: Game, cell: Cell) -> TurnReview:
    """Judge one placement of the card in hand by the full search, or raise `IllegalPlacement`."""
    move = _Move(before, cell)
    move.search_fully()
    return move.reviewed()


def _search_the_costliest(moves: list[_Move]) -> None:
    """Search the most doubtful moves fully, until no other is likely to cost as much as the costliest few."""
    costliest = [TOO_CLOSE_TO_CALL] * COSTLIEST
    for move in sorted(moves, key=lambda move: -move.possible_cost):
        if move.possible_cost < min(costliest):
            return
        move.search_fully()
        costliest = sorted([*costliest, move.cost])[1:]


@cache
def _start(first_rank: int) -> float:
    """The mean score if the coach plays a game whose first card has this rank, with a loss as 0."""
    network, calibration = shipped()
    opening = Positions.openings(np.array([first_rank], np.int8))
    return _rounded(float(calibration.expected_scores(opening, appraise(network, opening))[0]))


def review(game: Game) -> Review:
    """Judge each move on the cards that had been drawn by then. The game may be finished or not."""
    moves = list(map(_Move, game.positions(), game.moves))
    _search_the_costliest(moves)
    start, turns = _start(game.deck[0].rank), tuple(move.reviewed() for move in moves)
    stopped_at = turns[-1].expected_played if turns else start
    return Review(start, turns, float(game.score or 0) if game.outcome else stopped_at, shipped_name())


def with_reasons(game: Game, old: Review) -> Review:
    """Add reasons to a review that was stored without any. Its cells and figures stay as they are."""

    def explained(before: Game, turn: TurnReview) -> TurnReview:
        if turn.played == turn.best:
            return turn
        return replace(turn, reasons=explain(Prospect(before, turn.played), Prospect(before, turn.best), turn.cost))

    # Such a review does not name its weights, but other weights would expect another score at the start.
    weights = shipped_name() if abs(_start(game.deck[0].rank) - old.start) <= 1 / 1024 else UNKNOWN_WEIGHTS
    return replace(old, turns=tuple(map(explained, game.positions(), old.turns)), weights=weights)
