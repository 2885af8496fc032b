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
HIGHEST_NUMBER = 10**7
"""The highest number that a game can have in the list. A game's ID is random, and nearly always larger."""
# A menu holds 25.
_MOST_URGENT = 10


@dataclass(frozen=True, slots=True)
class History:
    paging: Paging
    finished: dict[int, GameRecord]
    going: list[GameRecord]


class Histories(Service):
    async def page(self, actor: Actor, number: int = 0) -> History:
        """Finished games, newest first. The first page starts with those that are going."""
        # This comes first, because a game that it finds overdue is then among the finished ones.
        going = await self._going(actor)
        paging = Paging.nearest(number, PAGE_SIZE, await history.count_finished(self.database.reports, actor.user_id))
        return History(paging, await self.numbered(actor, paging.skip + 1, paging.size), [] if paging.number else going)

    async def numbered(self, actor: Actor, first: int, count: int) -> dict[int, GameRecord]:
        """Finished games by the numbers that `/history` shows and `/review` takes. The latest is 1."""
        if not 1 <= first <= HIGHEST_NUMBER:
            return {}
        found = await history.finished(self.database.reports, actor.user_id, first - 1, count)
        return dict(enumerate(await self._named(found), first))

    async def _named(self, records: list[GameRecord]) -> list[GameRecord]:
        return [await named(self.services, self.database.reads, record) for record in records]

    async def _going(self, actor: Actor) -> list[GameRecord]:
        """The games that have a deadline, the most urgent first, and then this venue's free and practice games."""
        timed = await history.unfinished(self.database.reports, actor.user_id)
        timed = [await lifecycle.on_time(self.services, record, self.clock()) for record in timed]
        casual = await games.casual(self.database.reads, actor.user_id, actor.venue_id)
        urgent = [record for record in timed if record.result is None][:_MOST_URGENT]
        return await self._named(urgent + [casual[kind] for kind in sorted(casual)])
