"""What a review says, and the text that it is stored as."""

import json
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any

from coach.facts import Explanation, Fact
from engine import RANKS, Cell

_FORMAT = 1
"""The stored format's number. Reasons and the digest of the weights are optional keys of this format."""

TOO_CLOSE_TO_CALL = 0.05
"""A difference between two cells that is smaller than this is within the coach's own error, and costs nothing."""
COSTLIEST = 3
"""How many of its costliest moves a review points out."""
ACCURACY_MOVES = 15
"""How many moves accuracy counts. Every win has this many, and later ones tell players apart less well."""
_MOST_COUNTED_COST = 1.0
"""The most that a move counts against accuracy, so that one slip does not outweigh a game of good moves."""


@dataclass(frozen=True, slots=True)
class TurnReview:
    """The review of one move. Expectations are mean scores if the coach played on, with a loss as 0."""

    played: Cell
    best: Cell
    expected_best: float
    """The expected score once the card in hand is on the coach's cell."""
    expected_played: float
    """The expected score once the card is on the played cell, and before the next draw."""
    reasons: tuple[Explanation, ...] = ()
    """Why the coach's cell was better. The last is the main one."""

    @property
    def cost(self) -> float:
        return self.expected_best - self.expected_played

    @property
    def facts(self) -> set[Fact]:
        return {reason.fact for reason in self.reasons}


def _turn_of(stored: Any, reasons: Any) -> TurnReview:
    played, best, expected_best, expected_played = stored
    cells = Cell.parse(played), Cell.parse(best)
    explained = tuple(Explanation(Fact(fact), *cells, tuple(ranks), tuple(others)) for fact, ranks, others in reasons)
    if any(rank not in RANKS for reason in explained for rank in reason.ranks + reason.best_ranks):
        raise ValueError("a reason names a rank that does not exist")
    return TurnReview(*cells, float(expected_best), float(expected_played), explained)


@dataclass(frozen=True, slots=True)
class Review:
    """The review of a game. Its figures add up: `start - lost_by_choices + luck == end`."""

    start: float
    """The expected score before the first card in hand is seen."""
    turns: tuple[TurnReview, ...]
    end: float
    """The score, 0 for a loss. For a game stopped part-way, the expectation after its last move."""
    weights: str | None = field(default=None, compare=False)
    """The digest of the weights that judged the game, or None if the review was stored without reasons."""

    @property
    def lost_by_choices(self) -> float:
        return sum((turn.cost for turn in self.turns), 0.0)

    @property
    def luck(self) -> float:
        """What the draws added to the expectation, all told."""
        return self.end - (self.start - self.lost_by_choices)

    @property
    def accuracy(self) -> int | None:
        """The accuracy of the first moves, from 0 to 100, or None for a game without moves.

        The moves that a lost game never reached count as wholly wrong.
        """
        costs = [min(turn.cost / _MOST_COUNTED_COST, 1) for turn in self.turns[:ACCURACY_MOVES]]
        if costs and self.end == 0:
            costs += [1] * (ACCURACY_MOVES - len(costs))
        return round(100 * (1 - fmean(costs))) if costs else None

    def costliest(self, n: int = COSTLIEST) -> list[int]:
        """The indexes in `turns` of up to `n` moves that cost something, the costliest first."""
        costly = [index for index, turn in enumerate(self.turns) if turn.cost > 0]
        return sorted(costly, key=lambda index: -self.turns[index].cost)[: max(n, 0)]

    def to_json(self) -> str:
        turns = [[str(turn.played), str(turn.best), turn.expected_best, turn.expected_played] for turn in self.turns]
        record = {"format": _FORMAT, "start": self.start, "turns": turns, "end": self.end}
        if self.weights:
            record["weights"] = self.weights
            record["reasons"] = [[[r.fact, r.ranks, r.best_ranks] for r in turn.reasons] for turn in self.turns]
        return json.dumps(record, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> "Review":
        """Read what `to_json` wrote. Any other text, also that of another format, raises a `ValueError`."""
        try:
            record = json.loads(text)
            if record["format"] != _FORMAT:
                raise ValueError(f"its format is {record['format']!r}, not {_FORMAT}")
            reasons = record.get("reasons", [()] * len(record["turns"]))
            turns = tuple(_turn_of(*both) for both in zip(record["turns"], reasons, strict=True))
            return cls(float(record["start"]), turns, float(record["end"]), record.get("weights"))
        except (KeyError, TypeError, ValueError) as error:
            raise ValueError(f"The text is not a review that this version can read: {error}") from error
