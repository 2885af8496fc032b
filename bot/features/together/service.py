"""One board that a whole channel plays, a vote for each card. It counts in no ranking."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from enum import Enum, auto

from bot.core import codes, lifecycle
from bot.core.actor import Actor
from bot.core.offloaded import searches
from bot.core.refusals import BaseReason, Reason, Refusal
from bot.core.services import Service
from bot.features.play.service.playing import placed
from data import Session, outbox, timers, votes
from data.rankings import membership
from data.votes import LATE, TURN_END, VOTE_MESSAGE, Vote, VoteGame
from engine import Cell, Game, deal

SHORTEST_TURN, DEFAULT_TURN, LONGEST_TURN = 10, 20, 24 * 3600
"""The lengths of a turn, in seconds."""


class VoteReason(BaseReason):
    VOTE_GONE = auto()
    NOT_YOURS_TO_MANAGE = auto()


class Cast(Enum):
    """What came of a tap on a cell."""

    COUNTED = auto()
    TOO_LATE = auto()
    LOSES = auto()
    """The cell would lose the game, so the vote is not counted until the voter confirms it."""


@dataclass(frozen=True, slots=True)
class Poll:
    """A game's present turn."""

    record: VoteGame
    votes: Sequence[Vote]
    """The turn's votes, the earliest first."""
    expected: set[int]
    """The players whom the turn waits for: those who tapped in the last turn, in time or too late."""

    @property
    def awaited(self) -> int:
        """How many of the expected players have yet to vote."""
        return len(self.expected - {vote.user_id for vote in self.votes})

    @property
    def complete(self) -> bool:
        return bool(self.expected) and not self.awaited

    @property
    def tally(self) -> list[tuple[Cell, int]]:
        """The cells by their number of votes. Of two with as many, the one with the earlier vote comes first."""
        return Counter(vote.cell for vote in self.votes).most_common()


@dataclass(frozen=True, slots=True)
class VoteEnding:
    record: VoteGame
    coachs_game: Game | None
    """The coach's game on the same deal, or None while the coach is too busy."""
    names: list[str]
    """The voters' names, without those whom the server hides."""


async def _existing(session: Session, game_id: int) -> VoteGame:
    record = await votes.get(session, game_id)
    if record is None:
        raise Refusal(VoteReason.VOTE_GONE)
    return record


async def _store(session: Session, record: VoteGame) -> VoteGame:
    await votes.put(session, record)
    if record.closes_at:
        timers.wake(session, TURN_END.of(record.id))
    await outbox.outdate(session, VOTE_MESSAGE.of(record.id))
    return record


async def _poll(session: Session, record: VoteGame) -> Poll:
    taps = await votes.of_turn(session, record.id, record.turn)
    earlier = await votes.of_turn(session, record.id, record.turn - 1)
    expected = {tap.user_id for tap in earlier} | {tap.user_id for tap in taps if tap.number == LATE}
    return Poll(record, [tap for tap in taps if tap.number != LATE], expected)


async def _close_turn(session: Session, poll: Poll, now: datetime) -> VoteGame:
    """Make the move with the most votes. If all its voters have deleted their data, the turn waits again."""
    game = poll.record.replay().place(poll.tally[0][0]) if poll.votes else poll.record.replay()
    ended_at = now if game.outcome else None
    return await _store(session, replace(poll.record, moves=game.moves, closes_at=None, ended_at=ended_at))


async def _on_time(session: Session, game_id: int, now: datetime) -> VoteGame:
    """Return the game, after closing its turn if that is due. So no vote can slip in after the time."""
    record = await _existing(session, game_id)
    if record.closes_at and record.closes_at <= now:
        return await _close_turn(session, await _poll(session, record), now)
    if record.closes_at and record.closes_at > now + record.turn_length:
        # The game's turns have been shortened, or the clock was ahead.
        return await _store(session, replace(record, closes_at=now + record.turn_length))
    return record


async def remove_erased(session: Session, user_id: int, now: datetime) -> None:
    """Remove the votes of a player who is deleting their data, and let no turn wait for them."""
    going = await votes.going_with(session, user_id)
    await votes.remove_votes(session, user_id)
    for record in going:
        await outbox.outdate(session, VOTE_MESSAGE.of(record.id))
        if (poll := await _poll(session, record)).complete:
            await _close_turn(session, poll, now)


async def _show_vote(session: Session, record: VoteGame, now: datetime) -> None:
    """Have the board edited to show a vote. Edits are spaced out, so skip one that would delay the turn's last edit."""
    key, gap = VOTE_MESSAGE.of(record.id), VOTE_MESSAGE.gap
    message = await outbox.get(session, key)
    next_edit = min(max(now, message.not_before), now + gap) if message else now
    if record.closes_at is None or next_edit + gap <= record.closes_at:
        await outbox.outdate(session, key)


class Voting(Service):
    async def open(self, actor: Actor, language: str, seconds: int | None, default: int | None = None) -> VoteGame:
        """The channel's game, which is a new one if it has none.

        Those who may end a game may also change its `seconds`. A new game without them takes `default`.
        """
        async with self.database.transaction(actor.channel_id, actor.user_id) as session:
            record = await votes.going_in(session, actor.channel_id)
            if record is None:
                record = VoteGame(
                    id=lifecycle.fresh_id(),
                    server_id=actor.server_id,
                    channel_id=actor.channel_id,
                    starter_id=actor.user_id,
                    language=language,
                    text_only=actor.preferences.text_only,
                    guest=actor.guest,
                    seconds=seconds or default or DEFAULT_TURN,
                    code=codes.fresh_code(),
                    started_at=self.clock(),
                )
                await votes.put(session, record)
                await outbox.expect(session, VOTE_MESSAGE.of(record.id), actor.channel_id, guest=actor.guest)
        pace = seconds or record.seconds
        if pace != record.seconds:
            await self.check_may_manage(actor, record.id)
        if (pace, actor.guest) == (record.seconds, record.guest):
            return record
        async with self.database.transaction(record.id) as session:
            await _store(session, replace(await _existing(session, record.id), seconds=pace, guest=actor.guest))
            return await _on_time(session, record.id, self.clock())

    async def poll(self, game_id: int) -> Poll:
        session = self.database.reads
        record = await _existing(session, game_id)
        if record.closes_at and record.closes_at <= self.clock():
            await self.close_if_due(game_id)
            record = await _existing(session, game_id)
        return await _poll(session, record)

    async def vote(self, actor: Actor, game_id: int, turn: int, cell: Cell, *, sure: bool = False) -> Cast:
        await self.seen_by(actor, game_id)
        async with self.database.transaction(game_id, actor.user_id) as session:
            now = self.clock()
            record = await _on_time(session, game_id, now)
            poll = await _poll(session, record)
            own = next((vote.cell for vote in poll.votes if vote.user_id == actor.user_id), None)
            if record.ended_at or record.turn != turn:
                if not (record.ended_at or own):
                    await votes.cast(session, record, actor.name, Vote(actor.user_id, cell, LATE))
                    await _show_vote(session, record, now)
                return Cast.TOO_LATE
            if placed(record.replay(), cell).board.overturned and not sure:
                return Cast.LOSES
            if own == cell:
                return Cast.COUNTED
            vote = Vote(actor.user_id, cell, poll.votes[-1].number + 1 if poll.votes else 0)
            await votes.cast(session, record, actor.name, vote)
            after = replace(poll, votes=[*(other for other in poll.votes if other.user_id != actor.user_id), vote])
            if after.complete:
                await _close_turn(session, after, now)
            elif not poll.votes:
                await _store(session, replace(record, closes_at=now + record.turn_length))
            else:
                await _show_vote(session, record, now)
        return Cast.COUNTED

    async def close_if_due(self, game_id: int) -> datetime | None:
        """Close the turn if its time is up. Returns when the open turn closes, or None if it has no vote."""
        async with self.database.transaction(game_id) as session:
            return (await _on_time(session, game_id, self.clock())).closes_at

    async def seen_by(self, actor: Actor, game_id: int) -> VoteGame:
        """Return the game if the actor is in its server or chat. Nobody elsewhere may see it, vote in it or end it."""
        record = await _existing(self.database.reads, game_id)
        if actor.venue_id != (record.server_id or record.channel_id):
            raise Refusal(VoteReason.VOTE_GONE)
        return record

    async def poll_for(self, actor: Actor, game_id: int) -> Poll:
        await self.seen_by(actor, game_id)
        return await self.poll(game_id)

    async def check_may_manage(self, actor: Actor, game_id: int) -> None:
        """Refuse all but the starter and admins. Outside a server, a game whose starter has gone is everyone's."""
        record = await self.seen_by(actor, game_id)
        ownerless = record.starter_id is None and record.server_id is None
        if not (actor.user_id == record.starter_id or actor.manages_server or ownerless):
            raise Refusal(VoteReason.NOT_YOURS_TO_MANAGE)

    async def end(self, actor: Actor, game_id: int) -> None:
        await self.check_may_manage(actor, game_id)
        async with self.database.transaction(game_id) as session:
            record = await _on_time(session, game_id, self.clock())
            if record.ended_at is None:
                await _store(session, replace(record, closes_at=None, ended_at=self.clock()))

    async def finished(self, actor: Actor, game_id: int) -> Game:
        record = await self.seen_by(actor, game_id)
        if record.ended_at is None:
            raise Refusal(Reason.STILL_GOING)
        return record.replay()

    async def _coachs_game(self, record: VoteGame) -> Game | None:
        moves = record.coach_moves
        if not moves:
            try:
                moves = (await self.workers.run(searches.coach_game, record.code, quick=True)).moves
            except Refusal:
                async with self.database.transaction(record.id) as session:
                    await outbox.outdate(session, VOTE_MESSAGE.of(record.id))
                return None
            await votes.put(self.database.writes, replace(record, coach_moves=moves))
        return Game.replay(deal(record.code), moves)

    async def ending(self, record: VoteGame) -> VoteEnding:
        voters = await votes.voters(self.database.reports, record.id)
        hidden = await membership.hidden(self.database.reads, record.server_id) if record.server_id else {}
        names = [name for user_id, name in voters.items() if user_id not in hidden]
        return VoteEnding(record, await self._coachs_game(record), names)
