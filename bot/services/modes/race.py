"""One round of a race."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import datetime

from bot.services import race_rounds
from bot.services.actor import Actor
from bot.services.modes.mode import Mode
from bot.services.race_sheet import Sheet, sheet_of, stored_race
from bot.services.refusals import Reason, Refusal
from data import Database, Session, entries, messages, races
from data.games import GameRecord, Kind, Result, Subject
from data.races import Lane, Stage


async def _lane(session: Session, record: GameRecord) -> Lane:
    lane = await races.lane_of(session, record.id)
    if lane is None:
        raise Refusal(Reason.GAME_GONE)
    return lane


class RaceMode(Mode):
    kind = Kind.RACE

    async def sealed(self, session: Session, codes: Collection[str], now: datetime) -> set[str]:
        return await races.open_codes(session, codes) | await super().sealed(session, codes, now)

    async def locks(self, session: Session, record: GameRecord) -> tuple[int, ...]:
        lane = await races.lane_of(session, record.id)
        return (lane.race_id,) if lane else ()

    async def on_end(self, session: Session, record: GameRecord) -> None:
        """Scores are public as they come in, so a game counts at once."""
        if record.server_id:
            await entries.enter(session, record.id, record.server_id)
        race = await stored_race(session, (await _lane(session, record)).race_id)
        await messages.outdate(session, race.key)
        # An expired game ends at its deadline, which may be long ago. The race's own timer closes that round.
        if record.ended_at and record.result is not Result.EXPIRED:
            await race_rounds.settle(session, race, record.ended_at)

    async def subject(self, session: Session, record: GameRecord) -> Subject:
        lane = await races.lane_of(session, record.id)
        return Subject(round=lane.round if lane and lane.rounds > 1 else None)

    async def aftermath(self, database: Database, actor: Actor, record: GameRecord, now: datetime) -> tuple[Sheet, int]:
        """The race, and the number of the game's round."""
        lane = await _lane(database.reads, record)
        return await sheet_of(database.reads, await stored_race(database.reads, lane.race_id)), lane.round

    async def locks_to_forget(self, session: Session, user_id: int) -> Collection[int]:
        return [race.id for race in await races.open_with(session, user_id)]

    @asynccontextmanager
    async def forgetting(self, session: Session, user_id: int, now: datetime) -> AsyncIterator[None]:
        left = await races.open_with(session, user_id)
        for race in left:
            if await races.game_of(session, race, user_id):
                round_ = (await races.rounds(session, race.id))[-1]
                spent = f"{round_.spent} {race_rounds.mark(round_, user_id)}".strip()
                await races.put_round(session, replace(round_, spent=spent))
        yield
        for race in left:
            others = await races.racers_of(session, race.id)
            if not others:
                await race_rounds.end(session, replace(race, maker_id=None), Stage.CALLED_OFF, now)
                continue
            maker_id = others[0].user_id if race.maker_id == user_id else race.maker_id
            await race_rounds.outdate_earlier(session, race)
            await race_rounds.settle(session, await race_rounds.save(session, replace(race, maker_id=maker_id)), now)
