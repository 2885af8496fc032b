"""Looking back on a finished game with the coach."""

from dataclasses import dataclass

from bot.services import jobs
from bot.services.actor import Actor, Clock
from bot.services.modes import named
from bot.services.playing import Playing
from bot.services.refusals import Reason, Refusal
from bot.services.sealing import is_sealed
from bot.services.workers import Wait, Workers
from coach import Review
from data import Database, dailies, history, reviews
from data.games import GameRecord
from engine import Game


@dataclass(frozen=True, slots=True)
class Reviewed:
    record: GameRecord
    positions: list[Game]
    review: Review
    sealed: bool


@dataclass(frozen=True, slots=True)
class Film:
    record: GameRecord
    game: Game
    gif: bytes | None
    """None for a player who reads text only."""
    sealed: bool


@dataclass(frozen=True)
class Reviewing:
    database: Database
    clock: Clock
    playing: Playing
    workers: Workers

    async def latest(self, actor: Actor, count: int) -> list[GameRecord]:
        found = await history.finished(self.database.reports, actor.user_id, 0, count)
        return [await named(self.database.reads, record) for record in found]

    async def named(self, actor: Actor, text: str | None) -> int:
        """The ID of the game that `/review` was given, by default the latest."""
        if text is None:
            latest = await self.latest(actor, 1)
            if not latest:
                raise Refusal(Reason.NOTHING_TO_REVIEW)
            return latest[0].id
        text = text.strip()
        if not (text.isascii() and text.isdigit() and len(text) <= 19 and int(text) < 2**63):
            raise Refusal(Reason.PICK_A_GAME)
        return int(text)

    async def _finished(self, actor: Actor, game_id: int) -> tuple[GameRecord, bool]:
        record = await self.playing.owned(actor, game_id)
        if record.result is None:
            raise Refusal(Reason.STILL_GOING)
        return await named(self.database.reads, record), await is_sealed(self.database.reads, record.code, self.clock())

    async def review(self, actor: Actor, game_id: int, wait: Wait | None = None) -> Reviewed:
        record, sealed = await self._finished(actor, game_id)
        game = record.replay()
        text = await reviews.get(self.database.reads, game_id)
        if text is None:
            text = await self.workers.run(jobs.review, game, owner=actor.user_id, wait=wait)
            await reviews.add(self.database.writes, game_id, text)
        return Reviewed(record, list(game.positions()), Review.from_json(text), sealed)

    async def _filmed(self, actor: Actor, game: Game, wait: Wait | None) -> bytes | None:
        if actor.preferences.text_only:
            return None
        return await self.workers.run(jobs.replay, game, actor.preferences.theme, owner=actor.user_id, wait=wait)

    async def replay(self, actor: Actor, game_id: int, wait: Wait | None = None) -> Film:
        record, sealed = await self._finished(actor, game_id)
        game = record.replay()
        return Film(record, game, await self._filmed(actor, game, wait), sealed)

    async def best_line(self, actor: Actor, game_id: int, wait: Wait | None = None) -> Film:
        """The best line found for a game's deal, with the whole deck known."""
        record, sealed = await self._finished(actor, game_id)
        if sealed:
            raise Refusal(Reason.SEALED)
        daily = await dailies.by_code(self.database.reads, record.code)
        line = daily.line if daily else ()
        if not line:
            line = await self.workers.run(jobs.best_line, record.code, owner=actor.user_id, wait=wait)
            if daily:
                await dailies.set_line(self.database.writes, daily.day, line)
        # The search is not exhaustive, so the player may have done better.
        game = max(Game.replay(record.deck, line), record.replay(), key=lambda g: -1 if g.score is None else g.score)
        return Film(record, game, await self._filmed(actor, game, wait), sealed)
