"""A player's own games."""

from dataclasses import dataclass, field

from bot.services import lifecycle
from bot.services.actor import Actor, Clock
from bot.services.modes import named
from data import Database, duels, games, history
from data.duels import Duel
from data.games import GameRecord

PAGE_SIZE = 10
_MAX_PAGE = 1_000_000
# Anyone can send a player challenges, and the page must stay within one message.
_MOST_WAITING = 10


@dataclass(frozen=True, slots=True)
class History:
    number: int
    finished: list[tuple[int, GameRecord]]
    """Each with its number, which runs on over the pages from 1 for the latest. `/review` takes it."""
    more: bool
    going: list[GameRecord] = field(default_factory=list)
    challenges: list[Duel] = field(default_factory=list)
    """Unanswered: first the player's own, which count towards their limit."""


@dataclass(frozen=True)
class Histories:
    database: Database
    clock: Clock

    async def page(self, actor: Actor, number: int = 0) -> History:
        """Finished games, newest first. The first page starts with all that is waiting for the player."""
        number = min(number, _MAX_PAGE)
        # This comes first, because a game that it finds overdue is then among the finished ones.
        going, challenges = ([], []) if number else (await self._going(actor), await self._challenges(actor))
        found = await history.finished(self.database.reports, actor.user_id, number * PAGE_SIZE, PAGE_SIZE + 1)
        finished = list(enumerate(await self._named(found[:PAGE_SIZE]), number * PAGE_SIZE + 1))
        return History(number, finished, len(found) > PAGE_SIZE, going, challenges)

    async def _named(self, records: list[GameRecord]) -> list[GameRecord]:
        return [await named(self.database.reads, record) for record in records]

    async def _going(self, actor: Actor) -> list[GameRecord]:
        """Those with a deadline, the most urgent first, and then this place's free game and practice."""
        timed = await history.unfinished(self.database.reports, actor.user_id)
        timed = [await lifecycle.on_time(self.database, record, self.clock()) for record in timed]
        casual = await games.casual(self.database.reads, actor.user_id, actor.place_id)
        urgent = [record for record in timed if record.result is None][:_MOST_WAITING]
        return await self._named(urgent + [casual[kind] for kind in sorted(casual)])

    async def _challenges(self, actor: Actor) -> list[Duel]:
        now = self.clock()
        unanswered = [d for d in await duels.open_with(self.database.reads, actor.user_id) if d.expires_at > now]
        return sorted(unanswered, key=lambda d: (d.challenger_id != actor.user_id, d.expires_at))[:_MOST_WAITING]
