"""Fitting the calibration so that luck averages to zero: least-squares temporal differences under the coach's play.

An expected score is right when, on average, it survives one more draw and the coach's placement of that card.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from coach.calibration import TERMS, Calibration, Doubles, terms, uncorrected
from coach.network import LOSS, Network
from coach.positions import Positions
from coach.search import APPRAISAL, after_each_rank, appraise, choose, over_the_draw
from coach.selfplay import careless_choice, draw, new_games

_PLAYERS = (*((False, heat) for heat in (0.05, 0.05, 0.3, 1, 2.5, 10)), *((True, heat) for heat in (0.01, 0.01, 0.5)))
"""Simulated players: whether one counts face-up piles as a beginner does or asks the network, and how careless it is.
They run from nearly the coach to nearly random, since reviews must hold for all of them."""
_RIDGE = 0.05
"""This penalty keeps overlapping or seldom seen terms from growing large."""


class Step(NamedTuple):
    """One draw and the coach's placement."""

    terms_before: Doubles
    terms_after: Doubles
    gain: float
    """The rise in the uncorrected score, less the part of it that the search foresaw for this card."""


def _positions_met(network: Network, random: np.random.Generator) -> Iterator[Positions]:
    """The undecided positions of one game after another, without end."""
    while True:
        position, (beginner, heat) = new_games(1, random), _PLAYERS[random.integers(len(_PLAYERS))]
        while position.undecided.any():
            yield position
            moves = position.moves(draw(position, random))
            after = moves.after
            appeal = (after.tops > 0).sum(axis=0, dtype=np.float32) if beginner else network.values(after)
            position = after.take(careless_choice(appeal, moves.origin, np.full(1, heat, np.float32), random))


def observe(network: Network, random: np.random.Generator) -> Iterator[Step]:
    """Yield steps without end, from the positions of good and bad players."""
    for position in _positions_met(network, random):
        by_rank = after_each_rank(network, position, APPRAISAL)
        value = over_the_draw(position, by_rank)
        rank = draw(position, random)
        # This averages to zero exactly, so taking it away removes most of the noise and adds no bias.
        foreseen = uncorrected(by_rank[rank[0] - 1]) - position.left[:, 0] @ uncorrected(by_rank) / position.stock
        candidates = position.moves(rank).after
        after, next_value = position, np.full(1, LOSS, np.float32)
        if len(candidates):
            best = choose(network, candidates)
            after = candidates.part(best, best + 1)
            next_value = appraise(network, after)
        gain = uncorrected(next_value) - uncorrected(value) - foreseen
        yield Step(terms(position, value)[:, 0], terms(after, next_value)[:, 0], float(gain[0]))


def fit(steps: Iterable[Step]) -> Calibration:
    """The corrections under which no term predicts a rise or a fall in the expected score."""
    before, after, gains = (np.array(column) for column in zip(*steps, strict=True))
    corrections = np.linalg.solve(before.T @ (before - after) + _RIDGE * np.eye(TERMS), before.T @ gains)
    return Calibration(corrections.astype(np.float32))
