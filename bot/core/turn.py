"""A game together with what its next screen adds, such as a hint or a request to confirm."""

from dataclasses import dataclass
from enum import Enum, auto

from coach.facts import Advice
from data.games import GameRecord
from engine import Cell, Game


class Notice(Enum):
    """The reason why a screen shows something other than what the player asked for."""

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
    """The game that `question` is about. With no question, an earlier daily or a free game that is still unfinished."""
    replacement_id: int = 0
    """With `Question.REPLACE`, the ID of the stored offer that would replace this game."""
    in_private: bool = False
    """Whether this one screen is private, although the game is public."""
