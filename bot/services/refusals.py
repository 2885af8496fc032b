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
    NEEDS_SERVER = auto()
    NOT_ADMIN = auto()
    UNKNOWN_ZONE = auto()
    UNREADABLE_TIME = auto()
    ATTEMPT_SPENT = auto()
    UNREADABLE_DATE = auto()
    NO_SUCH_DAILY = auto()
    DAILY_TO_COME = auto()
    DAILY_SEALED = auto()
    NO_HELP = auto()
    COACH_BUSY = auto()
    COACH_HAS_JOB = auto()
    NOTHING_TO_REVIEW = auto()
    PICK_A_GAME = auto()
    STILL_GOING = auto()
    DUEL_SELF = auto()
    DUEL_BOT = auto()
    DUEL_ALONE = auto()
    DUEL_GONE = auto()
    NOT_YOUR_DUEL = auto()
    TOO_MANY_DUELS = auto()


class Refusal(Exception):
    def __init__(self, reason: Reason, **details: object) -> None:
        super().__init__(reason)
        self.reason = reason
        self.details = details
