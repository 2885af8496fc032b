"""One round of a race."""

from datetime import datetime
from typing import NamedTuple

from bot.core.actor import Actor
from bot.core.mode import Mode, game_mode
from bot.core.refusals import Reason, Refusal
from bot.features.races.service import rounds
from bot.features.races.service.sheet import Sheet, sheet_of, stored_race
from data import Database, Session, outbox, races
from data.games import GameRecord, Kind, Result, Subject
from data.races import Lane
from data.rankings import entries


async def _lane(session: Session, record: GameRecord) -> Lane:
    lane = await races.lane_of(session, record.id)
    if lane is None:
        raise Refusal(Reason.GAME_GONE)
    return lane


class RoundPlayed(NamedTuple):
    sheet: Sheet
    number: int


@game_mode
class RaceMode(Mode[RoundPlayed]):
    kind = Kind.RACE

    async def locks(self, session: Session, record: GameRecord) -> tuple[int, ...]:
        lane = await races.lane_of(session, record.id)
        return (lane.race_id,) if lane else ()

    async def on_end(self, session: Session, record: GameRecord) -> None:
        """Scores are public as they come in, so a game counts at once."""
        if record.server_id:
            await entries.enter(session, record.id, record.server_id)
        race = await stored_race(session, (await _lane(session, record)).race_id)
        await outbox.outdate(session, race.key)
        # An expired game ends at its deadline, which may be long ago. The race's own timer closes that round.
        if record.ended_at and record.result is not Result.EXPIRED:
            await rounds.settle(session, race, record.ended_at)

    async def subject(self, session: Session, record: GameRecord) -> Subject:
        lane = await races.lane_of(session, record.id)
        return Subject(round=lane.round if lane and lane.rounds > 1 else None)

    async def aftermath(self, database: Database, actor: Actor, record: GameRecord, now: datetime) -> RoundPlayed:
        lane = await _lane(database.reads, record)
        return RoundPlayed(await sheet_of(database.reads, await stored_race(database.reads, lane.race_id)), lane.round)
