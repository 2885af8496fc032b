"""A player's own games."""

from dataclasses import dataclass

from bot.services import lifecycle
from bot.services.actor import Actor, Clock
from bot.services.modes import named
from data import Database, history
from data.games import GameRecord

PAGE_SIZE = 10
_MAX_PAGE = 1_000_000


@dataclass(frozen=True, slots=True)
class History:
    games: list[GameRecord]
    number: int
    more: bool


@dataclass(frozen=True)
class Histories:
    database: Database
    clock: Clock

    async def page(self, actor: Actor, number: int = 0) -> History:
        """Finished games, newest first. The first page starts with those that have a deadline and are still going."""
        session, number = self.database.reports, min(number, _MAX_PAGE)
        unfinished = [] if number else await history.unfinished(session, actor.user_id)
        unfinished = [await lifecycle.on_time(self.database, record, self.clock()) for record in unfinished]
        finished = await history.finished(session, actor.user_id, number * PAGE_SIZE, PAGE_SIZE + 1)
        listed = [record for record in unfinished if record.result is None] + finished[:PAGE_SIZE]
        return History([await named(self.database.reads, r) for r in listed], number, len(finished) > PAGE_SIZE)
