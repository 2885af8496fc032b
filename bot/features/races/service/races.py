"""Races: a group on the same fresh deals, one deal a round."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

from bot.core import lifecycle
from bot.core.actor import Actor
from bot.core.refusals import Reason, Refusal
from bot.core.sealing import is_sealed
from bot.core.services import Service
from bot.core.turn import Turn
from bot.core.typed.reading import Reading
from bot.core.typed.times import read_start
from bot.features.races.service import rounds
from bot.features.races.service.nights import MAX_AHEAD
from bot.features.races.service.rounds import MIN_RACERS, lobby_time, save
from bot.features.races.service.sheet import RaceReason, Sheet, sheet_of, stored_race
from data import Session, games, outbox, race_rounds, races, servers
from data.games import GameRecord, Kind
from data.outbox import State
from data.races import Race, Racer, RaceStage, Repeat
from data.timers import Key

MAX_ROUNDS = 5
MIN_MINUTES, USUAL_MINUTES, MAX_MINUTES = 2, 10, 7 * 24 * 60
MAX_RACERS = 100
MAX_IN_A_CHANNEL = 3
MAX_MADE = 5
_MOST_LISTED = 5


@dataclass(frozen=True, slots=True)
class Venue:
    """What an interaction tells of its channel."""

    language: str
    can_post: bool


@dataclass(frozen=True, slots=True)
class BestGame:
    racer: Racer
    round: int
    record: GameRecord


class Races(Service):
    async def current(self, race_id: int) -> Race:
        """A race as it stands now. Every path comes through here, so nothing waits for a timer."""
        race = await stored_race(self.database.reads, race_id)
        while rounds.is_due(race, now := self.clock()):
            for record in await race_rounds.going(self.database.reads, race):
                await lifecycle.on_time(self.services, record, now)
            async with self.database.transaction(race_id) as session:
                race = await rounds.settle(session, await stored_race(session, race_id), now)
        return race

    async def seen_by(self, actor: Actor, race_id: int) -> Race:
        """A race is open to everyone in its own place, and to its racers anywhere."""
        race = await self.current(race_id)
        here = actor.place_id == (race.server_id or race.channel_id)
        if not (here or await races.has_racer(self.database.reads, race_id, actor.user_id)):
            raise Refusal(RaceReason.NOT_YOUR_RACE)
        return race

    async def sheet(self, race_id: int) -> Sheet:
        """The results for the race's own messages."""
        return await sheet_of(self.database.reads, await self.current(race_id))

    async def sheet_for(self, actor: Actor, race_id: int) -> Sheet:
        return await sheet_of(self.database.reads, await self.seen_by(actor, race_id))

    async def announce(self, key: Key) -> bool:
        """Whether this message is the post of a new round, about to go out. If so, the round's clock starts now."""
        race = await self.current(key.subject_id)
        if race.key != key or not await rounds.unannounced(self.database.reads, race):
            return False
        async with self.database.transaction(race.id) as session:
            race = await stored_race(session, race.id)
            if due := race.key == key and await rounds.unannounced(session, race):
                await races.put(session, await rounds.restart_clock(session, race, self.clock()))
        return due

    async def joined(self, actor: Actor) -> list[Race]:
        """The latest races that the player is in and that are not over."""
        found = await self._still_open(await races.open_with(self.database.reads, actor.user_id))
        return sorted(found, key=lambda race: race.made_at, reverse=True)[:_MOST_LISTED]

    @asynccontextmanager
    async def _held(self, actor: Actor, race_id: int) -> AsyncIterator[tuple[Session, Race]]:
        """A transaction in which the race is not overdue, and nobody else can change it."""
        await self.seen_by(actor, race_id)
        while True:
            async with self.database.transaction(race_id, actor.user_id) as session:
                race = await stored_race(session, race_id)
                if not rounds.is_due(race, self.clock()):
                    yield session, race
                    return
            await self.current(race_id)

    async def _still_open(self, found: list[Race]) -> list[Race]:
        return [race for race in [await self.current(race.id) for race in found] if race.is_open]

    async def open_here(self, actor: Actor) -> list[Race]:
        """The open races of the actor's channel, newest first."""
        return await self._still_open(await races.open_in(self.database.reads, actor.channel_id))

    async def is_lost(self, race: Race) -> bool:
        """Whether the race needs a message that follows it, and is known to have none."""
        if (message := await outbox.get(self.database.reads, race.key)) is None:
            return not race.fell_through
        return message.state is not State.POSTED and not message.outdated

    async def meant(self, actor: Actor, rounds: int | None, minutes: int | None) -> Race | None:
        """The open race that `/race` with these options brings back: one that lost its message, else the actor's."""
        fitting = [
            (await self.is_lost(race), await races.has_racer(self.database.reads, race.id, actor.user_id), race)
            for race in await self.open_here(actor)
            if rounds in (None, race.rounds) and minutes in (None, race.minutes)
        ]
        return max(fitting, key=lambda found: found[:2])[2] if fitting else None

    async def read_start(self, actor: Actor, typed: str, language: str) -> Reading[datetime]:
        zone = (await servers.get(self.database.reads, actor.server_id)).zone
        return await read_start(typed, self.clock(), zone, language)

    async def exact_start(self, actor: Actor, typed: str, language: str) -> datetime:
        moment = (await self.read_start(actor, typed, language)).exact
        if moment is None:
            raise Refusal(RaceReason.UNCLEAR_START)
        return moment.astimezone(UTC)

    async def make(
        self,
        actor: Actor,
        venue: Venue,
        rounds: int,
        minutes: int,
        starts_at: datetime | None = None,
        repeat: Repeat | None = None,
    ) -> tuple[Race, bool]:
        """A lobby with the actor in it, and whether it is new. Two who ask for the same at once share one."""
        if not (1 <= rounds <= MAX_ROUNDS and MIN_MINUTES <= minutes <= MAX_MINUTES):
            raise Refusal(RaceReason.RACE_LIMITS, rounds=MAX_ROUNDS, minutes=MAX_MINUTES)
        race = new_race(actor, venue, rounds, minutes, self.clock(), starts_at=starts_at, repeat=repeat)
        _check_terms(actor, race)
        race = replace(race, zone=(await servers.get(self.database.reads, actor.server_id)).zone)
        await self.open_here(actor)
        await self._still_open(await races.open_by(self.database.reads, actor.user_id))
        async with self.database.transaction(actor.channel_id, actor.user_id) as session:
            here = await races.open_in(session, actor.channel_id)
            twin = next((other for other in here if _terms(other) == _terms(race)), None)
            if twin is None:
                _check_room(here)
                if race.maker_id and len(await races.open_by(session, race.maker_id)) >= MAX_MADE:
                    raise Refusal(RaceReason.TOO_MANY_RACES, limit=MAX_MADE)
                await self._admit(session, actor, await save(session, race))
                await outbox.expect(session, race.key, race.channel_id)
                return race, True
        await self.join(actor, twin.id)
        return twin, False

    async def open_night(self, actor: Actor, race_id: int, *, resume: bool = False) -> Race:
        """The open night of the same repeating race as this one. `resume` opens one if there is none."""
        race = await self.seen_by(actor, race_id)
        if actor.channel_id != race.channel_id:
            raise Refusal(RaceReason.RACE_ELSEWHERE)
        if resume:
            actor.managed_server()
        await self.open_here(actor)
        async with self.database.transaction(race.channel_id) as session:
            here, now = await races.open_in(session, race.channel_id), self.clock()
            if night := next((other for other in here if other.series_id == race.series_id), None):
                return night
            if not resume:
                raise Refusal(RaceReason.RACE_ENDED)
            _check_room(here)
            return await save(session, rounds.next_night(replace(race, quiet=0), now, after=now))

    async def bring_back(self, actor: Actor, race_id: int, venue: Venue) -> Race | None:
        """Have the answer to this interaction take over as the race's message. None if a round's post is on its way."""
        async with self._held(actor, race_id) as (session, race):
            if actor.channel_id != race.channel_id:
                raise Refusal(RaceReason.RACE_ELSEWHERE)
            if await rounds.unannounced(session, race):
                return None
            await outbox.outdate(session, race.key)
            race = replace(race, part=race.part + 1, can_post=venue.can_post)
            await races.put(session, race)
            await outbox.expect(session, race.key, race.channel_id)
        return race

    async def _admit(self, session: Session, actor: Actor, race: Race) -> bool:
        """Add the actor to the race. Returns False if they are in it already."""
        if await races.has_racer(session, race.id, actor.user_id):
            return False
        if actor.channel_id != race.channel_id:
            raise Refusal(RaceReason.RACE_ELSEWHERE)
        if len(await races.racers_of(session, race.id)) >= MAX_RACERS:
            raise Refusal(RaceReason.RACE_FULL, limit=MAX_RACERS)
        await races.add_racer(session, Racer(race.id, actor.user_id, actor.name, race.round, self.clock()))
        await lifecycle.sign_in(self.services, session, actor)
        await outbox.outdate(session, race.key)
        return True

    async def join(self, actor: Actor, race_id: int) -> bool:
        """Add the actor to the race. Returns False if they are in it already."""
        async with self._held(actor, race_id) as (session, race):
            if not race.is_open:
                raise Refusal(RaceReason.RACE_ENDED)
            return await self._admit(session, actor, race)

    async def leave(self, actor: Actor, race_id: int) -> None:
        async with self._held(actor, race_id) as (session, race):
            if race.stage is not RaceStage.LOBBY:
                raise Refusal(RaceReason.RACE_STARTED if race.is_open else RaceReason.RACE_ENDED)
            await races.remove_racer(session, race_id, actor.user_id)
            await outbox.outdate(session, race.key)

    async def start(self, actor: Actor, race_id: int) -> None:
        """Start a race by hand. A second tap finds it started, and changes nothing."""
        async with self._held(actor, race_id) as (session, race):
            if race.stage is RaceStage.LOBBY:
                _check_in_charge(actor, race)
                if len(await races.racers_of(session, race_id)) < MIN_RACERS:
                    raise Refusal(RaceReason.TOO_FEW_RACERS)
                await rounds.start(session, race, self.clock())

    async def call_off(self, actor: Actor, race_id: int, *, sure: bool = False) -> Race:
        """A race that has started or has a set time is left open, unless the actor is `sure`. It stops a repeat."""
        async with self._held(actor, race_id) as (session, race):
            if race.is_open:
                _check_in_charge(actor, race)
                if sure or not (race.round or race.starts_at):
                    race = await rounds.end(session, race, RaceStage.CALLED_OFF, self.clock())
        return race

    async def play(self, actor: Actor, race_id: int) -> Turn:
        """The actor's game of the open round. A latecomer joins by asking for it."""
        async with self._held(actor, race_id) as (session, race):
            if race.stage is RaceStage.LOBBY:
                raise Refusal(RaceReason.RACE_NOT_STARTED)
            if not race.is_open:
                raise Refusal(RaceReason.RACE_ENDED)
            record = await race_rounds.game_of(session, race, actor.user_id) or await self._deal(session, actor, race)
            return await lifecycle.resume(self.services, session, actor, record)

    async def _deal(self, session: Session, actor: Actor, race: Race) -> GameRecord:
        round_ = (await race_rounds.of_race(session, race.id))[-1]
        if rounds.mark(round_, actor.user_id) in round_.spent.split():
            raise Refusal(RaceReason.ROUND_SPENT)
        await self._admit(session, actor, race)
        # It counts where the race is, also when `/history` led to it from another place.
        there = replace(actor, channel_id=race.channel_id, server_id=race.server_id)
        record = replace(lifecycle.new_game(there, Kind.RACE, round_.code, self.clock()), expires_at=race.due_at)
        await games.add(session, record)
        await race_rounds.add_game(session, race, record)
        await outbox.outdate(session, race.key)
        return record

    async def best_game(self, actor: Actor, race_id: int, number: int) -> BestGame:
        """A round's best game, once its deal is no longer sealed."""
        sheet, session = await self.sheet_for(actor, race_id), self.database.reads
        best = sheet.best(number)
        record = await games.get(session, best[1].game_id) if best else None
        if best is None or record is None:
            raise Refusal(RaceReason.NO_BEST_GAME)
        if await is_sealed(self.services, session, record.code, self.clock()):
            raise Refusal(Reason.SEALED)
        return BestGame(best[0], number, record)

    async def best_game_by_id(self, actor: Actor, game_id: int) -> BestGame:
        """No other game of a race is shown to anyone but its player."""
        played = await race_rounds.round_of(self.database.reads, game_id)
        best = await self.best_game(actor, played.race_id, played.round) if played else None
        if best is None or best.record.id != game_id:
            raise Refusal(Reason.GAME_GONE)
        return best


def new_race(
    actor: Actor,
    venue: Venue,
    rounds: int,
    minutes: int,
    now: datetime,
    *,
    starts_at: datetime | None,
    repeat: Repeat | None,
) -> Race:
    """A repeating race belongs to the server's admins, and so has no maker."""
    race = Race(
        id=lifecycle.fresh_id(),
        server_id=actor.server_id,
        channel_id=actor.channel_id,
        parent_id=actor.parent_id,
        language=venue.language,
        maker_id=actor.user_id,
        rounds=rounds,
        minutes=minutes,
        can_post=venue.can_post,
        made_at=now,
        due_at=starts_at or now + lobby_time(minutes),
        starts_at=starts_at,
    )
    return replace(race, maker_id=None, series_id=race.id, repeat=repeat, first_at=starts_at) if repeat else race


def _check_terms(actor: Actor, race: Race) -> None:
    if race.starts_at and not race.made_at < race.starts_at <= race.made_at + MAX_AHEAD:
        raise Refusal(RaceReason.START_OUT_OF_RANGE, when=race.starts_at, days=MAX_AHEAD.days)
    if race.starts_at and not race.can_post:
        raise Refusal(RaceReason.CANNOT_ANNOUNCE)
    if race.repeat:
        actor.managed_server()
        if race.rounds * timedelta(minutes=race.minutes) >= race.repeat.period:
            raise Refusal(RaceReason.NIGHTS_OVERLAP)


def _terms(race: Race) -> tuple[object, ...]:
    return race.stage, race.rounds, race.minutes, race.starts_at, race.repeat


def _check_room(open_here: list[Race]) -> None:
    if len(open_here) >= MAX_IN_A_CHANNEL:
        raise Refusal(RaceReason.CHANNEL_FULL_OF_RACES, limit=MAX_IN_A_CHANNEL)


def _check_in_charge(actor: Actor, race: Race) -> None:
    if actor.user_id != race.maker_id and not (actor.manages_server and actor.server_id == race.server_id):
        raise Refusal(RaceReason.NOT_THE_MAKER if race.maker_id else Reason.NOT_ADMIN)
