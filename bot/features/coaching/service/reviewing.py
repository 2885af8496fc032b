"""Looking back on a finished game with the coach."""

from dataclasses import dataclass
from enum import auto

from bot.core.actor import Actor
from bot.core.mode import named
from bot.core.offloaded import searches
from bot.core.refusals import BaseReason, Reason, Refusal
from bot.core.sealing import is_sealed
from bot.core.services import Service, Services
from bot.core.workers import Wait
from bot.features.coaching.service.accuracy import Accuracies
from bot.features.play.service.history import HIGHEST_NUMBER, Histories
from bot.features.play.service.playing import Playing
from coach import Review
from coach.account import TurnReview
from coach.lessons import Grade, Habit, grade, habit_of
from data import dailies, games, reviews
from data.dailies import Daily
from data.games import GameRecord
from engine import Cell, Game, deal

_REMEMBERED_REVIEWS = 64


class ReviewReason(BaseReason):
    NO_SUCH_NUMBER = auto()
    NOTHING_TO_REVIEW = auto()
    PICK_A_GAME = auto()


@dataclass(frozen=True, slots=True)
class Finished:
    record: GameRecord
    game: Game
    sealed: bool


@dataclass(frozen=True, slots=True)
class Guess:
    cell: Cell
    grade: Grade
    habit: Habit | None
    """The guess's own mistake, if it has one that a player can count."""


@dataclass(frozen=True, slots=True)
class Film:
    game: Game
    gif: bytes | None
    """The game as a moving picture, or None for a player who reads text only."""


class Reviewing(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._unstored: dict[Game, Review] = {}
        """The latest reviews of games that are not the viewer's own, which have no row to be stored under."""

    async def id_of(self, actor: Actor, number: int) -> int:
        """The ID of the game with this number in `/history`. A number that no game has there is returned as an ID."""
        if record := (await self.services[Histories].numbered(actor, number, 1)).get(number):
            return record.id
        if number > HIGHEST_NUMBER or await games.get(self.database.reads, number):
            return number
        if number == 1:
            raise Refusal(ReviewReason.NOTHING_TO_REVIEW)
        raise Refusal(ReviewReason.NO_SUCH_NUMBER, number=number)

    async def own(self, actor: Actor, game_id: int) -> Finished:
        record = await self.services[Playing].owned(actor, game_id)
        if record.result is None:
            raise Refusal(Reason.STILL_GOING)
        sealed = await is_sealed(self.services, self.database.reads, record.code, self.clock())
        return Finished(await named(self.services, self.database.reads, record), record.replay(), sealed)

    async def review(self, actor: Actor, finished: Finished, wait: Wait | None = None) -> Review:
        stored = await reviews.get(self.database.reads, finished.record.id)
        if stored and (old := Review.from_json(stored)).weights:
            return old
        # A stored review lacks only its reasons. They take little time, and should not queue behind whole reviews.
        text = await self.workers.run(
            searches.review, finished.game, stored, owner=actor.user_id, wait=wait, quick=bool(stored)
        )
        return await self.services[Accuracies].store(finished.record, text)

    async def review_any(self, actor: Actor, game: Game, wait: Wait | None = None) -> Review:
        """The review of a game that is not the viewer's own."""
        review = self._unstored.pop(game, None) or Review.from_json(
            await self.workers.run(searches.review, game, None, owner=actor.user_id, wait=wait)
        )
        self._unstored[game] = review
        if len(self._unstored) > _REMEMBERED_REVIEWS:
            del self._unstored[next(iter(self._unstored))]
        return review

    async def judge(self, actor: Actor, before: Game, turn: TurnReview, cell: Cell, wait: Wait) -> Guess:
        """Judge the player's new guess at a move of a reviewed game."""
        if cell not in before.placements():
            raise Refusal(Reason.UNKNOWN_BUTTON)
        if cell == turn.played:
            return Guess(cell, Grade.NO_BETTER, habit_of(turn))
        if cell == turn.best:
            return Guess(cell, Grade.BEST, None)
        # The review may have searched the played cell less deeply, and then its cost cannot be compared.
        played, guess = [
            await self.workers.run(searches.review_move, before, each, owner=actor.user_id, wait=wait, quick=True)
            for each in (turn.played, cell)
        ]
        return Guess(cell, grade(played, guess), habit_of(guess))

    async def film(self, actor: Actor, game: Game, wait: Wait | None = None) -> Film:
        if actor.preferences.text_only:
            return Film(game, None)
        theme = actor.preferences.theme
        return Film(game, await self.workers.run(searches.replay, game, theme, owner=actor.user_id, wait=wait))

    async def _line(self, actor: Actor, code: str, daily: Daily | None, wait: Wait | None) -> Game:
        line = daily.line if daily else ()
        if not line:
            line = await self.workers.run(searches.best_line, code, owner=actor.user_id, wait=wait)
            if daily:
                await dailies.set_line(self.database.writes, daily.day, line)
        return Game.replay(deal(code), line)

    async def best_line(self, actor: Actor, game_id: int, wait: Wait | None = None) -> Film:
        """The best line found for a game's deal, with the whole deck known."""
        finished = await self.own(actor, game_id)
        if finished.sealed:
            raise Refusal(Reason.SEALED)
        code = finished.record.code
        found = await self._line(actor, code, await dailies.by_code(self.database.reads, code), wait)
        # The search is not exhaustive, so the player may have done better.
        best = max(found, finished.game, key=lambda game: -1 if game.score is None else game.score)
        return await self.film(actor, best, wait)

    async def daily_line(self, actor: Actor, daily: Daily, wait: Wait | None = None) -> Film:
        """The best line of a daily, which the player need not have played."""
        if await is_sealed(self.services, self.database.reads, daily.code, self.clock()):
            raise Refusal(Reason.SEALED)
        return await self.film(actor, await self._line(actor, daily.code, daily, wait), wait)
