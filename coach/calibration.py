"""From a searched value, which prices a loss and assumes weaker play than the coach's, to an expected score."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from coach.network import LOSS, stakes
from coach.positions import Floats, Positions

Doubles = NDArray[np.float64]

_VALUE_KNOTS = (LOSS, 0, 6, 12, 16, 20, 24)
_GAP_KNOTS = (0, 1, 3, 6, 12, 30)
TERMS = len(_VALUE_KNOTS) + len(_GAP_KNOTS) - 2


def _hats(points: Floats, knots: tuple[float, ...]) -> Doubles:
    """By knot: its weight when interpolating at each point. The first knot is left out, which pins it to zero."""
    return np.array([np.interp(points, knots, corner) for corner in np.eye(len(knots))[1:]])


def terms(positions: Positions, values: Floats) -> Doubles:
    """What a correction may depend on: the value, and its gap to the ceiling, which is the play still to come."""
    gap = stakes(positions) + np.float32(LOSS) - values
    at_stake = np.clip((values - LOSS) / -LOSS, 0, 1)
    return np.concatenate([_hats(values, _VALUE_KNOTS) * np.clip(gap, 0, 1), _hats(gap, _GAP_KNOTS) * at_stake])


def uncorrected(positions: Positions, values: Floats) -> Doubles:
    return np.maximum(values, 0).astype(np.float64)


class Calibration(NamedTuple):
    corrections: Floats

    def expected_scores(self, positions: Positions, values: Floats) -> Doubles:
        """The score that the coach reaches on average from positions with these appraised values; a loss is 0."""
        scores = uncorrected(positions, values) + self.corrections @ terms(positions, values)
        return np.asarray(np.clip(scores, 0, np.maximum(positions.ceiling, 0)))
