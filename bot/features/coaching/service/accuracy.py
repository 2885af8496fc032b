"""Reviews ranked games in the background, and reads a player's accuracies, which measure skill without luck."""

from datetime import datetime, timedelta

from bot.core.offloaded import searches
from bot.core.refusals import Refusal
from bot.core.services import Service
from coach import Review
from coach.account import ACCURACY_MOVES
from data import games, reviews
from data.games import GameRecord
from data.reviews import Accuracy

_GAMES_IN_TREND = 20
_GAMES_SEARCHED = 200
_KEPT_IN_BACKLOG = timedelta(days=7)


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
                # Unless the bot is only restarting, this review would fail again, and keep the coach from the other
                # games.
                if not isinstance(error, Refusal):
                    await reviews.dequeue(writes, game_id)
                raise
            await self.store(record, text)
        return self.clock()

    async def trend(self, user_id: int) -> list[int]:
        """A player's latest accuracies, oldest first, from games of full length that the same weights judged."""
        found = await reviews.latest_accuracies(self.database.reports, user_id, _GAMES_SEARCHED)
        found = [game for game in found if game.moves >= ACCURACY_MOVES]
        return [game.accuracy for game in found if game.weights == found[-1].weights][-_GAMES_IN_TREND:]
