"""All that a game's last screen shows beyond the game itself."""

from dataclasses import dataclass
from typing import Any

from bot.services.actor import Actor, Clock
from bot.services.modes import mode_of
from bot.services.sealing import is_sealed
from bot.services.turn import Turn
from data import Database, dailies
from data.dailies import Daily


@dataclass(frozen=True, slots=True)
class Ending:
    turn: Turn
    sealed: bool
    daily: Daily | None
    """The daily whose deal this is, also when it was practised."""
    aftermath: Any
    """From the game's mode, for that mode's screens."""


@dataclass(frozen=True)
class Endings:
    database: Database
    clock: Clock

    async def of(self, actor: Actor, turn: Turn) -> Ending:
        record, session, now = turn.record, self.database.reads, self.clock()
        aftermath = await mode_of(record).aftermath(self.database, actor, record, now)
        return Ending(
            turn, await is_sealed(session, record.code, now), await dailies.by_code(session, record.code), aftermath
        )
