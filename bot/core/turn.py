"""A game as it is to be shown now."""

from dataclasses import dataclass
from enum import Enum, auto

from coach.facts import Advice
from data.games import GameRecord
from engine import Cell, Game


class Notice(Enum):
    """Why the board is not what the player asked for."""

    OUTDATED = auto()
    UNSEEN = auto()
    LOOKED_AWAY = auto()


class Question(Enum):
    """What the player must confirm before anything changes."""

    LOSE = auto()
    RESIGN = auto()
    REPLACE = auto()
    FORFEIT_FOR_HINT = auto()
    FORFEIT_FOR_UNDO = auto()


@dataclass(frozen=True, slots=True)
class Turn:
    record: GameRecord
    game: Game
    notice: Notice | None = None
    question: Question | None = None
    cell: Cell | None = None
    """The placement that is previewed, asked about or advised."""
    advice: Advice | None = None
    other_game: GameRecord | None = None
    """The game that the question is about, or else one that waits: an earlier daily, or a free game behind practice."""
    replacement_id: int = 0
    """With `Question.REPLACE`, the ID of the stored offer that would replace this game."""
    in_private: bool = False
    """Whether to show it to its player alone this once, although the game is public."""
