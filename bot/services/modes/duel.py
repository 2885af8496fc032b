"""Two players on one fresh deal, each in their own time."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import datetime

from bot.services.actor import Actor
from bot.services.modes.mode import Mode
from bot.services.refusals import Reason, Refusal
from data import Database, Session, duel_notices, duels, entries, games, messages
from data.duel_notices import Notice
from data.duels import DUEL_MESSAGE, Duel, Stage
from data.games import GameRecord, Kind, Result, Subject


@dataclass(frozen=True, slots=True)
class Match:
    """A duel with its games. A player has none who has deleted their data, or never opened theirs in time."""

    duel: Duel
    challenger: GameRecord | None = None
    opponent: GameRecord | None = None

    @property
    def over(self) -> bool:
        played = filter(None, (self.challenger, self.opponent))
        return self.duel.stage is Stage.ACCEPTED and all(record.result for record in played)

    @property
    def winner_id(self) -> int | None:
        """The higher score wins, and a win beats a loss."""
        if not (self.over and self.challenger and self.opponent) or self.challenger.score == self.opponent.score:
            return None
        return max(self.challenger, self.opponent, key=lambda r: -1 if r.score is None else r.score).user_id

    def game_of(self, user_id: int) -> GameRecord | None:
        return next((r for r in (self.challenger, self.opponent) if r and r.user_id == user_id), None)


async def stored_match(session: Session, duel_id: int) -> Match:
    duel = await duels.get(session, duel_id)
    if duel is None:
        raise Refusal(Reason.DUEL_GONE)
    played = {record.user_id: record for record in await games.of_duel(session, duel_id)}
    return Match(duel, played.get(duel.challenger_id or 0), played.get(duel.opponent_id or 0))


async def _settle(session: Session, duel_id: int, last_id: int, now: datetime) -> None:
    """After one player's game has ended or gone.

    A duel's games count only once both have ended, or a ranking would give the first score away.
    """
    await messages.outdate(session, DUEL_MESSAGE.of(duel_id))
    played = await games.of_duel(session, duel_id)
    if all(record.result for record in played):
        for record in sorted(played, key=lambda record: record.user_id):
            if record.server_id:
                await entries.enter(session, record.id, record.server_id)
            if record.user_id != last_id and record.result is not Result.EXPIRED:
                await duel_notices.add(session, Notice(duel_id, record.user_id, now))


class DuelMode(Mode):
    kind = Kind.DUEL

    async def locks(self, session: Session, record: GameRecord) -> tuple[int, ...]:
        return (record.duel_id or 0,)

    async def on_end(self, session: Session, record: GameRecord) -> None:
        duel = await duels.get(session, record.duel_id or 0)
        if duel and record.result is Result.EXPIRED and not (record.moves or duel.opened_by(record.user_id)):
            # A game that is not stored cannot count, in whichever ranking or statistic.
            await duels.remove_game(session, record.id)
        await _settle(session, record.duel_id or 0, record.user_id, record.ended_at or record.started_at)

    async def subject(self, session: Session, record: GameRecord) -> Subject:
        duel = await duels.get(session, record.duel_id or 0)
        return Subject(rival=duel.rival_of(record.user_id)[1]) if duel else Subject()

    async def aftermath(self, database: Database, actor: Actor, record: GameRecord, now: datetime) -> Match:
        return await stored_match(database.reads, record.duel_id or 0)

    async def locks_to_forget(self, session: Session, user_id: int) -> Collection[int]:
        return [duel.id for duel in await duels.undecided(session, user_id)]

    @asynccontextmanager
    async def forgetting(self, session: Session, user_id: int, now: datetime) -> AsyncIterator[None]:
        going = await self.locks_to_forget(session, user_id)
        for duel_id in await duels.remove_unshared(session, user_id):
            # An open challenge would go on offering Accept.
            await (messages.discard if duel_id in going else messages.remove)(session, DUEL_MESSAGE.of(duel_id))
        yield
        for duel_id in going:
            await _settle(session, duel_id, user_id, now)
