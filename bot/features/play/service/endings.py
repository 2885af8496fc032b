"""All that a game's last screen shows beyond the game itself."""

from dataclasses import dataclass
from typing import Any, Generic

from bot.core.actor import Actor
from bot.core.mode import A, mode_of
from bot.core.sealing import is_sealed
from bot.core.services import Service
from bot.core.turn import Turn
from data import dailies, games, history
from data.dailies import Daily
from data.games import GameRecord, Kind, Result
from engine import BEST_SCORE


@dataclass(frozen=True, slots=True)
class Ending(Generic[A]):
    turn: Turn
    sealed: bool
    daily: Daily | None
    """The daily whose deal this is, also when it was practised."""
    aftermath: A
    """What the game's mode has found for its own screens."""
    personal_best: bool = False
    first_win: bool = False
    practice_copy: GameRecord | None = None
    """The practice game in which a forfeited game goes on, if that is going in the viewer's venue."""

    @property
    def perfect(self) -> bool:
        return self.turn.record.score == BEST_SCORE

    @property
    def beat_coach(self) -> bool:
        """Whether this is a player's one attempt at a daily, and scored more than the coach did."""
        record = self.turn.record
        return record.day is not None and self.daily is not None and (record.score or 0) > self.daily.par


class Endings(Service):
    async def of(self, actor: Actor, turn: Turn) -> Ending[Any]:
        record, session, now = turn.record, self.database.reads, self.clock()
        aftermath = await mode_of(self.services, record).aftermath(actor, record, now)
        sealed, daily = (
            await is_sealed(self.services, session, record.code, now),
            await dailies.by_code(session, record.code),
        )
        best, first = await self._personal_best(record)
        return Ending(turn, sealed, daily, aftermath, best, first, await self._practice_copy(actor, record))

    async def _personal_best(self, record: GameRecord) -> tuple[bool, bool]:
        """Whether a game set the player's best score that still stands, and whether it did so as their first win."""
        if record.score is None or not record.kind.ranked:
            return False, False
        before, since = await history.bests_around(self.database.reports, record)
        best = (before is None or before < record.score) and (since is None or since <= record.score)
        return best, best and before is None

    async def _practice_copy(self, actor: Actor, record: GameRecord) -> GameRecord | None:
        if record.result is not Result.FORFEITED:
            return None
        practice = (await games.casual(self.database.reads, actor.user_id, actor.venue_id)).get(Kind.PRACTICE)
        return practice if practice and practice.code == record.code else None
