"""Hints and undo. Both are free in practice. In a free game, either one forfeits the game."""

from dataclasses import replace

from bot.core import lifecycle
from bot.core.actor import Actor
from bot.core.offloaded import searches
from bot.core.refusals import Refusal
from bot.core.services import Service
from bot.core.turn import Question, Turn
from bot.core.workers import Wait
from bot.features.play.service.playing import Playing
from bot.features.play.service.refusals import PlayReason
from data import games
from data.games import GameRecord, Kind, Result
from engine import Cell


class Assistance(Service):
    """Gives hints and takes moves back.

    `consent` is None until the player has agreed to forfeit a ranked game. It is then the ID of the practice game
    that they also agreed to give up, to make room for the copy, or 0 if they had none."""

    async def hint(self, actor: Actor, turn: Turn, wait: Wait, consent: int | None = None) -> Turn:
        if held := await self._held(actor, turn, Question.FORFEIT_FOR_HINT, consent):
            return held
        # The advice is fetched before the forfeit, so that nobody forfeits and then finds the coach busy.
        advice = await self.workers.run(searches.hint, turn.game, owner=actor.user_id, wait=wait, quick=True)
        record = turn.record
        if record.kind.ranked:
            turn = await self._forfeit(actor, record, record.moves, consent)
        else:
            turn = await self.services[Playing].clicked(actor, record.id, record.revision)
        return turn if turn.notice else replace(turn, cell=advice.cell, advice=advice)

    async def undo(self, actor: Actor, turn: Turn, consent: int | None = None) -> Turn:
        record = turn.record
        if not record.moves:
            return turn
        if held := await self._held(actor, turn, Question.FORFEIT_FOR_UNDO, consent):
            return held
        if record.kind.ranked:
            return await self._forfeit(actor, record, record.moves[:-1], consent)
        record = replace(record, moves=record.moves[:-1], revision=record.revision + 1)
        return await self.services[Playing].store(actor, Turn(record, record.replay()))

    async def _held(self, actor: Actor, turn: Turn, question: Question, consent: int | None) -> Turn | None:
        """The turn to show instead, if help cannot be given yet."""
        record = turn.record
        if not record.kind.casual:
            raise Refusal(PlayReason.NO_HELP)
        if turn.notice:
            return turn
        if not record.kind.ranked:
            return None
        practice = (await games.casual(self.database.reads, actor.user_id, actor.venue_id)).get(Kind.PRACTICE)
        if consent is None or (practice and practice.id != consent):
            return replace(turn, question=question, other_game=practice)
        return None

    async def _forfeit(self, actor: Actor, record: GameRecord, moves: tuple[Cell, ...], consent: int | None) -> Turn:
        """End a free game as a loss, and go on in a practice copy."""
        now = self.clock()
        try:
            async with self.database.transaction(actor.user_id) as session:
                practice = (await games.casual(session, actor.user_id, actor.venue_id)).get(Kind.PRACTICE)
                if practice and not (
                    practice.id == consent
                    and await lifecycle.finish(self.services, session, lifecycle.ended(practice, Result.RESIGNED, now))
                ):
                    raise _Overtaken
                if not await lifecycle.finish(self.services, session, lifecycle.ended(record, Result.FORFEITED, now)):
                    raise _Overtaken
                copy = lifecycle.new_game(actor, Kind.PRACTICE, record.code, now, private=record.private, moves=moves)
                return await lifecycle.begin(self.services, session, actor, copy)
        except _Overtaken:
            return await self.services[Playing].clicked(actor, record.id, record.revision - 1)


class _Overtaken(Exception):
    """Another click changed one of the games, so the whole forfeit is rolled back."""
