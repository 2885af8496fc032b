"""How a player's dailies compare with honest play. Someone who has seen the deck beats par often, and seems lucky.

These are figures for an admin to read, and prove nothing. Reading them needs no NumPy.
"""

import math
from collections.abc import Sequence
from statistics import NormalDist, fmean
from typing import NamedTuple

from engine import BEST_SCORE

DAILIES = 20
HONEST_BEATS_PAR = 0.4
"""The share of pars under 24 that the strongest honest player in the benchmark beats, rounded up."""
_MEAN_START = 22.2
"""The score that a review expects of a game before its first move."""
_LEAST_SPREAD, _SPREAD_FOR_A_POINT, _MOST_SPREAD = 2.0, 0.4, 6.0
"""The standard deviation of an honest game's luck. It grows with the points that the player loses by choices."""
RARE = 0.001


class DailyResult(NamedTuple):
    score: int | None
    """The player's score, which is None or 0 for a loss."""
    par: int
    luck: float | None = None
    """`Review.luck`, or None if the game has not been reviewed."""


class FairPlay(NamedTuple):
    beatable: int
    """How many of the dailies had a par below the best score."""
    beat_par: int
    beat_par_chance: float
    """How often a very strong honest player beats par at least this many times, from 0 to 1."""
    reviewed: int
    mean_luck: float | None
    """The mean luck in points a game, or None if no game has been reviewed."""
    luck_chance: float
    """How often an honest player of this strength draws at least this luckily, from 0 to 1."""

    @property
    def unusual(self) -> bool:
        """Whether honest play seldom reaches one of the two figures."""
        return min(self.beat_par_chance, self.luck_chance) < RARE


def _chance_to_beat_par(at_least: int, tries: int) -> float:
    hit, miss = HONEST_BEATS_PAR, 1 - HONEST_BEATS_PAR
    return 1 - sum(math.comb(tries, hits) * hit**hits * miss ** (tries - hits) for hits in range(at_least))


def _chance_of_luck(scores: Sequence[int], lucks: Sequence[float]) -> float:
    lost_by_choices = max(_MEAN_START + fmean(lucks) - fmean(scores), 0)
    spread = min(_LEAST_SPREAD + _SPREAD_FOR_A_POINT * lost_by_choices, _MOST_SPREAD)
    return NormalDist(0, spread / math.sqrt(len(lucks))).cdf(-fmean(lucks))


def fair_play(results: Sequence[DailyResult]) -> FairPlay:
    """The figures for the last `DAILIES` of a player's results, which are given oldest first."""
    recent = results[-DAILIES:]
    beatable = sum(result.par < BEST_SCORE for result in recent)
    beat_par = sum((result.score or 0) > result.par for result in recent)
    scores = [result.score or 0 for result in recent if result.luck is not None]
    lucks = [result.luck for result in recent if result.luck is not None]
    return FairPlay(
        beatable=beatable,
        beat_par=beat_par,
        beat_par_chance=_chance_to_beat_par(beat_par, beatable),
        reviewed=len(lucks),
        mean_luck=fmean(lucks) if lucks else None,
        luck_chance=_chance_of_luck(scores, lucks) if lucks else 1.0,
    )
