"""The rules that differ for a game in a race."""

from datetime import datetime
from typing import NamedTuple

from bot.core.actor import Actor
from bot.core.mode import Mode
from bot.core.refusals import Reason, Refusal
from bot.features.races.service import rounds
from bot.features.races.service.sheet import Sheet, sheet_of, stored_race
from data import Session, outbox, race_rounds
from data.games import GameRecord, Kind, Subject
from data.race_rounds import RoundOfGame
from data.races import Race
from data.rankings import entries


async def _round_of(session: Session, record: GameRecord) -> RoundOfGame:
    played = await race_rounds.round_of(session, record.id)
    if played is None:
        raise Refusal(Reason.GAME_GONE)
    return played


async def _race_of(session: Session, record: GameRecord) -> Race:
    return await stored_race(session, (await _round_of(session, record)).race_id)


class RoundPlayed(NamedTuple):
    sheet: Sheet
    number: int


class RaceMode(Mode[RoundPlayed]):
    kind = Kind.RACE

    async def locks(self, session: Session, record: GameRecord) -> tuple[int, ...]:
        played = await race_rounds.round_of(session, record.id)
        return (played.race_id,) if played else ()

    async def on_end(self, session: Session, record: GameRecord) -> None:
        """Count the game at once, since a race's scores are public."""
        if record.server_id:
            await entries.enter(session, record.id, record.server_id)
        await outbox.outdate(session, (await _race_of(session, record)).key)

    async def on_last_move(self, session: Session, actor: Actor, record: GameRecord) -> None:
        """Close the round if no other game is awaited. If a game expires, the race's own timer does that."""
        await rounds.advance(session, await _race_of(session, record), record.ended_at or self.clock(), actor)

    async def subject(self, session: Session, record: GameRecord) -> Subject:
        played = await race_rounds.round_of(session, record.id)
        return Subject(round=played.round if played and played.rounds > 1 else None)

    async def aftermath(self, actor: Actor, record: GameRecord, now: datetime) -> RoundPlayed:
        reads = self.database.reads
        played = await _round_of(reads, record)
        return RoundPlayed(await sheet_of(reads, await stored_race(reads, played.race_id)), played.round)
