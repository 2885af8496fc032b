"""What a review says, and the text that it is stored as."""

import json
from dataclasses import dataclass

from engine import Cell

_FORMAT = 1


@dataclass(frozen=True, slots=True)
class TurnReview:
    """One move. Expectations are mean scores if the coach played on, with a loss as 0."""

    played: Cell
    best: Cell
    expected_best: float
    """With the card in hand known, and placed on the coach's cell."""
    expected_played: float
    """After the played cell and before the next draw."""

    @property
    def cost(self) -> float:
        return self.expected_best - self.expected_played


@dataclass(frozen=True, slots=True)
class Review:
    """A game's account: `start - lost_by_choices + luck == end`."""

    start: float
    """The expected score before the first card in hand is seen."""
    turns: tuple[TurnReview, ...]
    end: float
    """The score, 0 for a loss. For a game stopped part-way, the expectation after its last move."""

    @property
    def lost_by_choices(self) -> float:
        return sum((turn.cost for turn in self.turns), 0.0)

    @property
    def luck(self) -> float:
        """What the draws added to the expectation, all told."""
        return self.end - (self.start - self.lost_by_choices)

    def costliest(self, n: int = 3) -> list[int]:
        """The indexes in `turns` of up to `n` moves that cost something, the costliest first."""
        costly = [index for index, turn in enumerate(self.turns) if turn.cost > 0]
        return sorted(costly, key=lambda index: -self.turns[index].cost)[: max(n, 0)]

    def to_json(self) -> str:
        turns = [[str(turn.played), str(turn.best), turn.expected_best, turn.expected_played] for turn in self.turns]
        record = {"format": _FORMAT, "start": self.start, "turns": turns, "end": self.end}
        return json.dumps(record, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> "Review":
        """Read what `to_json` wrote. `ValueError` for any other text, another format included."""
        try:
            record = json.loads(text)
            if record["format"] != _FORMAT:
                raise ValueError(f"its format is {record['format']!r}, not {_FORMAT}")
            turns = tuple(
                TurnReview(Cell.parse(played), Cell.parse(best), float(expected_best), float(expected_played))
                for played, best, expected_best, expected_played in record["turns"]
            )
            return cls(float(record["start"]), turns, float(record["end"]))
        except (KeyError, TypeError, ValueError) as error:
            raise ValueError(f"The text is not a review that this version can read: {error}") from error
