"""Why a move or a request about a game changes nothing."""

from enum import auto

from bot.core.refusals import BaseReason


class PlayReason(BaseReason):
    NO_GAME = auto()
    NOT_YOURS = auto()
    BUTTONS_ONLY = auto()
    UNREADABLE_CELL = auto()
    TOUCHES_NO_PILE = auto()
    OUTSIDE_GRID = auto()
    PILE_FULL = auto()
    BAD_CODE = auto()
    NO_HELP = auto()
