"""A player's own games."""

from dataclasses import dataclass

from bot.services import lifecycle
from bot.services.actor import Actor, Clock
from bot.services.modes import named
from data import Database, games, history, races
from data.games import GameRecord
from data.races import Race, Stage

PAGE_SIZE = 10
_MAX_PAGE = 1_000_000
# A menu holds 25.
_MOST_URGENT = 10
_MOST_RACES = 5


@dataclass(frozen=True, slots=True)
class History:
    number: int
    finished: list[tuple[int, GameRecord]]
    """Each with its number, which runs on over the pages from 1 for the latest. `/review` takes it."""
    more: bool
    going: list[GameRecord]
    races: list[Race]


@dataclass(frozen=True)
class Histories:
    database: Database
    clock: Clock

    async def page(self, actor: Actor, number: int = 0) -> History:
        """Finished games, newest first. The first page starts with those that are going."""
        number = min(number, _MAX_PAGE)
        # This comes first, because a game that it finds overdue is then among the finished ones.
        going, joined = ([], []) if number else (await self._going(actor), await self._races(actor))
        found = await history.finished(self.database.reports, actor.user_id, number * PAGE_SIZE, PAGE_SIZE + 1)
        finished = list(enumerate(await self._named(found[:PAGE_SIZE]), number * PAGE_SIZE + 1))
        return History(number, finished, len(found) > PAGE_SIZE, going, joined)

    async def _named(self, records: list[GameRecord]) -> list[GameRecord]:
        return [await named(self.database.reads, record) for record in records]

    async def _going(self, actor: Actor) -> list[GameRecord]:
        """Those with a deadline, the most urgent first, and then this place's free game and practice."""
        timed = await history.unfinished(self.database.reports, actor.user_id)
        timed = [await lifecycle.on_time(self.database, record, self.clock()) for record in timed]
        casual = await games.casual(self.database.reads, actor.user_id, actor.place_id)
        urgent = [record for record in timed if record.result is None][:_MOST_URGENT]
        return await self._named(urgent + [casual[kind] for kind in sorted(casual)])

    async def _races(self, actor: Actor) -> list[Race]:
        """The latest that the player is in and that are not over."""
        now, joined = self.clock(), await races.open_with(self.database.reads, actor.user_id)
        alive = [race for race in joined if race.stage is not Stage.LOBBY or (race.due_at or now) > now]
        return sorted(alive, key=lambda race: race.made_at, reverse=True)[:_MOST_RACES]
