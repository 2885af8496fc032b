"""A player's own games."""

from dataclasses import dataclass

from bot.core import lifecycle
from bot.core.actor import Actor
from bot.core.mode import named
from bot.core.paging import Paging
from bot.core.services import Service
from data import games, history
from data.games import GameRecord

PAGE_SIZE = 10
# A menu holds 25.
_MOST_URGENT = 10


@dataclass(frozen=True, slots=True)
class History:
    paging: Paging
    finished: list[tuple[int, GameRecord]]
    """The games with the numbers that `/review` takes. The latest is 1, and the numbers run on over the pages."""
    going: list[GameRecord]


class Histories(Service):
    async def page(self, actor: Actor, number: int = 0) -> History:
        """Finished games, newest first. The first page starts with those that are going."""
        reports = self.database.reports
        # This comes first, because a game that it finds overdue is then among the finished ones.
        going = await self._going(actor)
        paging = Paging.nearest(number, PAGE_SIZE, await history.count_finished(reports, actor.user_id))
        found = await self._named(await history.finished(reports, actor.user_id, paging.skip, paging.size))
        return History(paging, list(enumerate(found, paging.skip + 1)), [] if paging.number else going)

    async def _named(self, records: list[GameRecord]) -> list[GameRecord]:
        return [await named(self.services, self.database.reads, record) for record in records]

    async def _going(self, actor: Actor) -> list[GameRecord]:
        """The games that have a deadline, the most urgent first, and then this venue's free and practice games."""
        timed = await history.unfinished(self.database.reports, actor.user_id)
        timed = [await lifecycle.on_time(self.services, record, self.clock()) for record in timed]
        casual = await games.casual(self.database.reads, actor.user_id, actor.venue_id)
        urgent = [record for record in timed if record.result is None][:_MOST_URGENT]
        return await self._named(urgent + [casual[kind] for kind in sorted(casual)])
