"""An admin's look at a player whose results are doubted, and striking one of them."""

from dataclasses import dataclass

from bot.core.actor import Actor
from bot.core.events import PLAYER_HIDDEN
from bot.core.mode import named
from bot.core.refusals import Reason, Refusal
from bot.core.sealing import sealed_among
from bot.core.services import Service
from coach import Review
from coach.fair_play import DAILIES, DailyResult, FairPlay, fair_play
from data import EVERYTHING, games, reviews
from data.games import GameRecord
from data.rankings import strikes

_LISTED = 25


@dataclass(frozen=True, slots=True)
class Doubt:
    user_id: int
    figures: FairPlay
    counting: list[GameRecord]
    """The results that can be struck: the latest dailies, and then the latest other ranked games."""
    struck: list[GameRecord]


class Doubts(Service):
    async def look(self, actor: Actor, user_id: int, *, first: bool = False) -> Doubt:
        """Measure a player's dailies here. At the `first` look, those with no review go to the front of the backlog."""
        server_id, now, reads = actor.managed_server(), self.clock(), self.database.reports
        dailies = await strikes.latest(reads, server_id, user_id, DAILIES)
        latest = await strikes.latest(reads, server_id, user_id, _LISTED, any_kind=True)
        # A result on a deal that is still sealed is left out, or an admin who is playing it would learn what to beat.
        sealed = await sealed_among(self.services, reads, [each.record.code for each in latest], now)
        others = [each for each in latest if each.record.day is None and each.record.code not in sealed]
        measured, unreviewed = [], []
        for each in reversed(dailies):
            if (review := await reviews.get(reads, each.record.id)) is None:
                unreviewed.append(each.record)
            luck = Review.from_json(review).luck if review else None
            if each.par is not None:
                measured.append(DailyResult(each.record.score, each.par, luck))
        if first and unreviewed:
            async with self.database.transaction(user_id) as session:
                # The player may have deleted their games since they were read.
                for record in unreviewed if await games.get(session, unreviewed[0].id) else ():
                    await reviews.enqueue(session, record, now)
        struck = await strikes.struck(reads, server_id, user_id, _LISTED)
        counting = [each.record for each in dailies + others if each.record not in struck][:_LISTED]
        return Doubt(
            user_id,
            fair_play(measured),
            counting=[await named(self.services, reads, record) for record in counting],
            struck=[await named(self.services, reads, record) for record in struck],
        )

    async def _player_of(self, game_id: int) -> int:
        if (record := await games.get(self.database.reads, game_id)) is None:
            raise Refusal(Reason.GAME_GONE)
        return record.user_id

    async def look_at_game(self, actor: Actor, game_id: int) -> Doubt:
        """Do what `look` does, for the player of this game."""
        return await self.look(actor, await self._player_of(game_id))

    async def strike(self, actor: Actor, game_id: int, struck: bool) -> int:
        """Take a result out of the server's rankings, or put it back. Returns its player's ID."""
        server_id, user_id = actor.managed_server(), await self._player_of(game_id)
        async with self.database.transaction(EVERYTHING) as session:
            if await (strikes.strike if struck else strikes.put_back)(session, server_id, game_id):
                await self.services.announce(PLAYER_HIDDEN, session, server_id, user_id)
        return user_id
