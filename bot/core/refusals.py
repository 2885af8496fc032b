"""Refusals, which a service raises to turn a request down, and the reasons that all features share."""

from enum import Enum, auto


class BaseReason(Enum):
    """A feature lists its reasons in a subclass, and its screens `explain` them in `REFUSALS`.

    The metrics count them by name.
    """


class Reason(BaseReason):
    GAME_GONE = auto()
    SEALED = auto()
    UNKNOWN_BUTTON = auto()
    TOO_FAST = auto()
    BUSY = auto()
    RESTARTING = auto()
    NEEDS_SERVER = auto()
    NOT_ADMIN = auto()
    UNKNOWN_ZONE = auto()
    UNREADABLE_TIME = auto()
    UNREADABLE_DATE = auto()
    NO_SUCH_DAILY = auto()
    COACH_BUSY = auto()
    COACH_HAS_JOB = auto()
    STILL_GOING = auto()


class Refusal(Exception):
    def __init__(self, reason: BaseReason, **details: object) -> None:
        super().__init__(reason)
        self.reason = reason
        self.details = details

    @property
    def is_temporary(self) -> bool:
        """Whether the same request may work later."""
        return self.reason in (Reason.BUSY, Reason.RESTARTING, Reason.COACH_BUSY)
