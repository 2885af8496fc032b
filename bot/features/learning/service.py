"""Stores that a player has won the tutorial, and serves puzzles whose size depends on the player's results."""

import secrets
from dataclasses import dataclass, replace
from enum import auto

from bot.core.actor import Actor
from bot.core.lifecycle import fresh_id
from bot.core.refusals import BaseReason, Refusal
from bot.core.services import Service
from bot.core.workers import Wait
from bot.features.play.service.playing import placed
from coach.puzzles import SIZES, Cells, make_puzzle, nearest_miss, set_up
from data import Session, puzzles, tutorials
from data.puzzles import Progress, PuzzleRecord
from engine import Cell, Game

RUN_FOR_A_LEVEL = 2
"""A player goes up a level after solving this many puzzles in a row, and down after missing this many."""


class PuzzleReason(BaseReason):
    PUZZLE_GONE = auto()


@dataclass(frozen=True, slots=True)
class Attempt:
    """A puzzle as it is to be shown."""

    record: PuzzleRecord
    outdated: bool = False
    """Whether the tap was on an older message. Such an attempt takes no action."""
    preview: Cell | None = None
    gave_up: bool = False
    """Whether this tap asked for the answer, and so made the puzzle a miss."""
    nearest: Cells | None = None
    """The moves that go on from a miss and fill the grid with the fewest piles down, if any moves fill it."""
    unexplained: bool = False
    """Whether the coach was too busy to look for `nearest`."""

    @property
    def game(self) -> Game:
        return set_up(self.record.board, self.record.cards, self.record.moves)


def counted(progress: Progress, *, solved: bool) -> Progress:
    """The progress after the first try at a puzzle."""
    step = 1 if solved else -1
    run, level = progress.run + step if progress.run * step > 0 else step, progress.level
    if abs(run) >= RUN_FOR_A_LEVEL and level + step in SIZES:
        run, level = 0, level + step
    return Progress(level, max(level, progress.best_level), run, progress.solved + solved)


class Tutorials(Service):
    async def finish(self, actor: Actor) -> None:
        await tutorials.finish(self.database.writes, actor.user_id)


class Puzzles(Service):
    """Serves puzzles. A handler finds the attempt with `clicked`, acts on it, and then has it `explained`."""

    async def open(self, actor: Actor, wait: Wait | None = None) -> Attempt:
        """The puzzle that is going, or a new one."""
        last = await puzzles.get(self.database.reads, actor.user_id)
        return Attempt(last) if last and last.going else await self._new(actor, last, wait)

    async def next(self, actor: Actor, attempt: Attempt, wait: Wait | None = None) -> Attempt:
        """A new puzzle, if the present one has been solved or missed."""
        record = attempt.record
        if attempt.outdated or (record.going and not record.missed):
            return attempt
        return await self._new(actor, record, wait)

    async def _new(self, actor: Actor, last: PuzzleRecord | None, wait: Wait | None) -> Attempt:
        level = (last.progress if last else Progress()).level
        made = await self.workers.run(make_puzzle, level, secrets.randbits(128), wait=wait, quick=True)
        async with self.database.transaction(actor.user_id) as session:
            # A second tap may have stored its puzzle during the search, or the player may have deleted their data.
            stored = await puzzles.get(session, actor.user_id)
            if last and not stored:
                raise Refusal(PuzzleReason.PUZZLE_GONE)
            if stored is None or (last and stored.id == last.id):
                progress = stored.progress if stored else Progress()
                stored = PuzzleRecord(user_id=actor.user_id, progress=progress, id=fresh_id(), **made._asdict())
                await puzzles.put(session, stored)
        return Attempt(stored)

    async def clicked(self, actor: Actor, puzzle_id: int, revision: int) -> Attempt:
        record = await _stored(self.database.reads, actor.user_id)
        return Attempt(record, outdated=(record.id, record.revision) != (puzzle_id, revision))

    async def place(self, attempt: Attempt, cell: Cell, *, preview: bool = False) -> Attempt:
        """Place a puzzle's card. Every winning line is stored, so judging the move takes no search."""
        record = attempt.record
        if attempt.outdated or not record.going:
            return attempt
        placed(attempt.game, cell)
        if preview:
            return replace(attempt, preview=cell)
        record = replace(record, moves=(*record.moves, cell))
        return await self._store(attempt, record if record.going else _ended(record, solved=record.solution == ()))

    async def retry(self, attempt: Attempt) -> Attempt:
        """Take the miss back. The moves before it were right, so they stay."""
        if attempt.outdated or attempt.record.solution is not None:
            return attempt
        return await self._store(attempt, _before_the_miss(attempt.record))

    async def show_answer(self, attempt: Attempt) -> Attempt:
        """Point out each right cell from here on. That counts as a miss."""
        if attempt.outdated or attempt.record.solution == ():
            return attempt
        return await self._store(attempt, replace(_ended(_before_the_miss(attempt.record), solved=False), guided=True))

    async def _store(self, before: Attempt, record: PuzzleRecord) -> Attempt:
        record = replace(record, revision=record.revision + 1)
        async with self.database.transaction(record.user_id) as session:
            if (stored := await _stored(session, record.user_id)) != before.record:
                return Attempt(stored, outdated=True)
            await puzzles.put(session, record)
        return Attempt(record, gave_up=record.guided and not before.record.missed)

    async def explained(self, attempt: Attempt, wait: Wait | None = None) -> Attempt:
        """Add the best line after a miss to the attempt. If the coach is busy, return the attempt without one."""
        record = attempt.record
        if record.solution is not None or (board := attempt.game.board).overturned:
            return attempt
        cards = record.cards[len(record.moves) :]
        try:
            return replace(attempt, nearest=await self.workers.run(nearest_miss, board, cards, wait=wait, quick=True))
        except Refusal:
            return replace(attempt, unexplained=True)


async def _stored(session: Session, user_id: int) -> PuzzleRecord:
    record = await puzzles.get(session, user_id)
    if record is None:
        raise Refusal(PuzzleReason.PUZZLE_GONE)
    return record


def _ended(record: PuzzleRecord, *, solved: bool) -> PuzzleRecord:
    """The puzzle with its result counted in the player's progress, unless it has been missed before."""
    if record.missed:
        return record
    return replace(record, progress=counted(record.progress, solved=solved), missed=not solved)


def _before_the_miss(record: PuzzleRecord) -> PuzzleRecord:
    return record if record.solution is not None else replace(record, moves=record.moves[:-1])
