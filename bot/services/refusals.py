"""Why a request changes nothing. `bot.screens.refusals` has the words for each."""

from enum import Enum, auto


class Reason(Enum):
    NO_GAME = auto()
    GAME_GONE = auto()
    NOT_YOURS = auto()
    UNREADABLE_CELL = auto()
    TOUCHES_NO_PILE = auto()
    OUTSIDE_GRID = auto()
    PILE_FULL = auto()
    BAD_CODE = auto()
    SEALED = auto()
    UNKNOWN_BUTTON = auto()
    TOO_FAST = auto()
    BUSY = auto()
    RESTARTING = auto()


class Refusal(Exception):
    def __init__(self, reason: Reason, **details: object) -> None:
        super().__init__(reason)
        self.reason = reason
        self.details = details
