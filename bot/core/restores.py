"""What a restore means for the games: the time since the backup is lost, but players have lived through it."""

from collections.abc import Set
from dataclasses import dataclass, field
from datetime import datetime

from bot.core.events import Event
from data import Session


@dataclass(frozen=True, slots=True)
class LostTime:
    since: datetime
    """The time of the last thing that the backup holds."""
    until: datetime
    """The time of the restore."""
    played: Set[str] | None = field(default=None, repr=False)
    """The codes of the deals that were played in the lost time, or None if nothing is left to tell which they were."""

    def may_have_shown(self, code: str) -> bool:
        """Whether a player may have seen more of this deal than the backup records."""
        return self.played is None or code in self.played


RESTORED: Event[[Session, LostTime], None] = Event()
"""A backup has taken the database's place. The bot is stopped, so Discord cannot be asked.

A listener sees to three things in its feature: the lost days break no streak, no deal that may have been shown is
played for a result, and nothing that fell due in the lost time is sent. After the last listener, each unfinished
ranked game on such a deal is removed and goes on as practice, and every message that waits in the outbox is dropped.
"""
