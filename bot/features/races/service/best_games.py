"""The best game of each round, which is the only game of a race that others may see."""

from dataclasses import dataclass

from bot.core.actor import Actor
from bot.core.refusals import Reason, Refusal
from bot.core.sealing import is_sealed
from bot.core.services import Service
from bot.features.races.service.races import Races
from bot.features.races.service.sheet import RaceReason
from data import games, race_rounds
from data.games import GameRecord
from data.races import Racer


@dataclass(frozen=True, slots=True)
class BestGame:
    racer: Racer
    round: int
    record: GameRecord


class BestGames(Service):
    async def of_round(self, actor: Actor, race_id: int, number: int) -> BestGame:
        """A round's best game, once its deal is no longer sealed."""
        sheet, session = await self.services[Races].sheet_for(actor, race_id), self.database.reads
        best = sheet.best(number)
        record = await games.get(session, best[1].game_id) if best else None
        if best is None or record is None:
            raise Refusal(RaceReason.NO_BEST_GAME)
        if await is_sealed(self.services, session, record.code, self.clock()):
            raise Refusal(Reason.SEALED)
        return BestGame(best[0], number, record)

    async def by_id(self, actor: Actor, game_id: int) -> BestGame:
        """Return a game if it is its round's best. Refuse any other."""
        played = await race_rounds.round_of(self.database.reads, game_id)
        best = await self.of_round(actor, played.race_id, played.round) if played else None
        if best is None or best.record.id != game_id:
            raise Refusal(Reason.GAME_GONE)
        return best
