"""Skill apart from luck: reviewing ranked games in the background, and what their accuracies add up to."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.core import searches
from bot.core.actor import Actor
from bot.core.mode import mode_of, named
from bot.core.refusals import Refusal
from bot.core.sealing import sealed_among
from bot.core.services import Service
from coach import Review
from coach.account import ACCURACY_MOVES
from data import games, reviews
from data.games import GameRecord
from data.reviews import Accuracy

FEWEST_MOVES = ACCURACY_MOVES
"""A game that ended sooner has met few hard choices, so its accuracy is shown nowhere."""
_GAMES_IN_TREND = 20
_GAMES_SEARCHED = 200
_GAMES_FOR_ADMINS = 10
_KEPT_IN_BACKLOG = timedelta(days=7)


@dataclass(frozen=True, slots=True)
class RankedGame:
    record: GameRecord
    accuracy: int | None
    withheld: bool
    """Whether its result is still a secret, since it would tell an admin who is playing what to beat."""


class Accuracies(Service):
    async def store(self, record: GameRecord, text: str) -> Review:
        """Keep a game's review and its accuracy, unless the player deleted the game while the coach worked."""
        review, accuracy = Review.from_json(text), None
        if review.accuracy is not None and review.weights:
            accuracy = Accuracy(review.accuracy, len(review.turns), review.weights)
        async with self.database.transaction(record.user_id) as session:
            if await games.get(session, record.id):
                await reviews.add(session, record.id, text, accuracy)
        return review

    async def review_next(self) -> datetime | None:
        """Review the newest game in the backlog. Returns when to go on."""
        reads, writes = self.database.reads, self.database.writes
        await reviews.drop_waiting_before(writes, self.clock() - _KEPT_IN_BACKLOG)
        game_id = await reviews.newest_waiting(reads)
        if game_id is None:
            return None
        if record := await games.get(reads, game_id):
            stored = await reviews.get(reads, game_id)
            try:
                text = await self.workers.run(searches.review, record.replay(), stored, background=True)
            except Exception as error:
                # Unless the bot is only restarting, it would fail again, and keep the coach from the other games.
                if not isinstance(error, Refusal):
                    await reviews.dequeue(writes, game_id)
                raise
            await self.store(record, text)
        return self.clock()

    async def trend(self, user_id: int) -> list[int]:
        """A player's latest accuracies, oldest first. Different weights judge differently, so the latest count."""
        found = await reviews.latest_accuracies(self.database.reports, user_id, _GAMES_SEARCHED)
        found = [game for game in found if game.moves >= FEWEST_MOVES]
        return [game.accuracy for game in found if game.weights == found[-1].weights][-_GAMES_IN_TREND:]

    async def for_admin(self, actor: Actor, user_id: int) -> list[RankedGame]:
        """A player's latest ranked games in the admin's server. Those without a review go first in the backlog."""
        server_id, now, reads = actor.managed_server(), self.clock(), self.database.reads
        found = await reviews.latest_in_server(self.database.reports, server_id, user_id, _GAMES_FOR_ADMINS)
        sealed = await sealed_among(reads, [record.code for record, _ in found], now)
        if unreviewed := [record for record, accuracy in found if accuracy is None and record.moves]:
            async with self.database.transaction(user_id) as session:
                for record in unreviewed:
                    if await games.get(session, record.id):
                        await reviews.enqueue(session, record, now)
        return [
            RankedGame(
                await named(reads, record),
                accuracy if len(record.moves) >= FEWEST_MOVES else None,
                withheld=record.code in sealed and not mode_of(record).result_shown_to_admins,
            )
            for record, accuracy in found
        ]
