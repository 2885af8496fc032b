"""Turns a search's value into an expected score. The value counts a loss as negative, and assumes weaker play."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from coach.network import LOSS, stakes
from coach.positions import Floats, Positions
from engine import BEST_SCORE, MAX_DOWN

Doubles = NDArray[np.float64]

_VALUE_KNOTS = (LOSS, -3, 0, 4, 10, 16, 24)
_GAP_KNOTS = (0, 2, 6, 12, 30)
_EMPTY_KNOTS = (0, 2, 5, 10, 15)
_DOWN_KNOTS = (0, 1, 2, MAX_DOWN)
_SPENT_KNOTS = (0, 2, 5, 10, BEST_SCORE)
_PLAY_KNOTS = (_GAP_KNOTS, _EMPTY_KNOTS, _DOWN_KNOTS, _SPENT_KNOTS)
TERMS = sum(len(knots) - 1 for knots in (_VALUE_KNOTS, *_PLAY_KNOTS))


def _hats(points: NDArray[np.integer | np.floating], knots: tuple[float, ...]) -> Doubles:
    """Each knot's weight when interpolating at each point. The first knot is left out, which pins it to zero."""
    return np.array([np.interp(points, knots, corner) for corner in np.eye(len(knots))[1:]])


def terms(positions: Positions, values: Floats) -> Doubles:
    """What a correction depends on: the value, its gap to the ceiling, the empty slots, the piles down, and the
    cards spent on covering.

    All fade to nothing at the ceiling and at a certain loss, where the value is exact.
    """
    gap = stakes(positions) + np.float32(LOSS) - values
    measures = gap, (positions.tops == 0).sum(axis=0), positions.down, BEST_SCORE - positions.ceiling
    play_to_come = np.concatenate([_hats(*pair) for pair in zip(measures, _PLAY_KNOTS, strict=True)])
    hope = np.clip((values - LOSS) / (_VALUE_KNOTS[-1] - LOSS), 0, 1)
    return np.asarray(np.concatenate([_hats(values, _VALUE_KNOTS), play_to_come * hope]) * np.clip(gap, 0, 1))


def uncorrected(values: Floats) -> Doubles:
    return np.maximum(values, 0).astype(np.float64)


class Calibration(NamedTuple):
    corrections: Floats

    def expected_scores(self, positions: Positions, values: Floats) -> Doubles:
        """The score that the coach reaches on average from positions with these appraised values; a loss is 0."""
        scores = uncorrected(values) + self.corrections @ terms(positions, values)
        return np.asarray(np.clip(scores, 0, np.maximum(positions.ceiling, 0)))
