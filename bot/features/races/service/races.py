"""Races: a group on the same fresh deals, one deal a round."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from bot.core import lifecycle
from bot.core.actor import Actor
from bot.core.refusals import Reason, Refusal
from bot.core.sealing import is_sealed
from bot.core.services import Service
from bot.core.turn import Turn
from bot.core.typed.reading import Reading
from bot.core.typed.times import read_start
from bot.features.races.service import rounds
from bot.features.races.service.nights import MAX_AHEAD, MISSES_ALLOWED, is_twin, next_post
from bot.features.races.service.rounds import MIN_RACERS, lobby_time, save
from bot.features.races.service.rules import (
    MAX_RACERS,
    Channel,
    check_channel,
    check_in_charge,
    check_makers_room,
    check_room,
    check_terms,
    is_admin,
)
from bot.features.races.service.sheet import RaceReason, Sheet, sheet_of, stored_race
from data import Session, games, outbox, race_rounds, races, servers
from data.games import GameRecord, Kind
from data.outbox import State
from data.races import Race, Racer, RaceStage, Repeat
from data.timers import Key

_MOST_LISTED = 5


@dataclass(frozen=True, slots=True)
class BestGame:
    racer: Racer
    round: int
    record: GameRecord


class Races(Service):
    async def current(self, race_id: int) -> Race:
        """Read a race, and first advance it if its time is up. So no request has to wait for a timer."""
        race = await stored_race(self.database.reads, race_id)
        while rounds.is_due(race, now := self.clock()):
            for record in await race_rounds.going(self.database.reads, race):
                await lifecycle.on_time(self.services, record, now)
            async with self.database.transaction(race_id) as session:
                race = await rounds.advance(session, await stored_race(session, race_id), now)
        return race

    async def seen_by(self, actor: Actor, race_id: int) -> Race:
        """Return the race if the actor is in its server or chat, or is one of its racers. Refuse anyone else."""
        race = await self.current(race_id)
        here = actor.venue_id == (race.server_id or race.channel_id)
        if not (here or await races.racer(self.database.reads, race_id, actor.user_id)):
            raise Refusal(RaceReason.NOT_YOUR_RACE)
        return race

    async def sheet(self, race_id: int) -> Sheet:
        """A race with its results, for its own messages. Nobody's access is checked."""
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
        """The latest races that the player is in or has made, and that are not over."""
        found = await self._still_open(await races.open_for(self.database.reads, actor.user_id))
        return sorted(found, key=lambda race: race.made_at, reverse=True)[:_MOST_LISTED]

    @asynccontextmanager
    async def held(self, actor: Actor, race_id: int, *locks: int) -> AsyncIterator[tuple[Session, Race]]:
        """Open a transaction that locks the race, in which the race is not overdue."""
        await self.seen_by(actor, race_id)
        while True:
            async with self.database.transaction(race_id, actor.user_id, *locks) as session:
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
        """The open race that `/race` brings back. One that lost its message goes first, and then the actor's own."""
        fitting = [
            (await self.is_lost(race), await races.racer(self.database.reads, race.id, actor.user_id) is not None, race)
            for race in await self.open_here(actor)
            if rounds in (None, race.rounds) and minutes in (None, race.minutes)
        ]
        return max(fitting, key=lambda found: found[:2])[2] if fitting else None

    async def zone(self, actor: Actor) -> str:
        return (await servers.get(self.database.reads, actor.server_id)).zone

    async def read_start(self, actor: Actor, typed: str, language: str) -> Reading[datetime]:
        return await read_start(typed, self.clock(), await self.zone(actor), language)

    def may_start_at(self, moment: datetime) -> bool:
        return self.clock() < moment <= self.clock() + MAX_AHEAD

    async def make(
        self,
        actor: Actor,
        channel: Channel,
        rounds: int,
        minutes: int,
        starts_at: datetime | None = None,
        repeat: Repeat | None = None,
    ) -> tuple[Race, bool]:
        """Return a lobby and whether it is new, since equal requests share one. The actor joins unless it is for later.

        A repeating race keeps to the zone of `starts_at` if that is a named one, and otherwise to the server's.
        """
        check_terms(actor, channel, rounds, minutes, repeat, timed=starts_at is not None)
        if starts_at and not self.may_start_at(starts_at):
            raise Refusal(RaceReason.START_OUT_OF_RANGE, when=starts_at, days=MAX_AHEAD.days)
        own_zone = starts_at.tzinfo if starts_at else None
        zone = own_zone.key if isinstance(own_zone, ZoneInfo) else await self.zone(actor)
        starts_at = starts_at and starts_at.astimezone(UTC)
        race = new_race(actor, channel, rounds, minutes, self.clock(), starts_at=starts_at, repeat=repeat)
        await self.open_here(actor)
        await self._still_open(await races.open_by(self.database.reads, actor.user_id))
        async with self.database.transaction(actor.channel_id, actor.user_id) as session:
            here = await races.open_in(session, actor.channel_id)
            twin = next((other for other in here if is_twin(race, other)), None)
            if twin is None:
                check_room(here)
                check_makers_room(race, await races.open_by(session, actor.user_id))
                race = await save(session, replace(race, zone=zone))
                if starts_at:
                    await lifecycle.sign_in(self.services, session, actor)
                else:
                    await self._admit(session, actor, race)
                await outbox.expect(session, race.key, race.channel_id)
                return race, True
        if not starts_at:
            await self.join(actor, twin.id)
        return twin, False

    async def bring_back(self, actor: Actor, race_id: int, channel: Channel) -> Race | None:
        """Make this interaction's answer the race's message. Returns None if a round's post is about to go out."""
        async with self.held(actor, race_id) as (session, race):
            check_channel(actor, race)
            if await rounds.unannounced(session, race):
                return None
            await outbox.outdate(session, race.key)
            race = replace(race, part=race.part + 1, can_post=channel.can_post, post_at=next_post(race, self.clock()))
            race = await save(session, replace(race, in_the_open=actor.in_the_open()))
            await outbox.expect(session, race.key, race.channel_id)
        return race

    async def _admit(self, session: Session, actor: Actor, race: Race, *, every_night: bool = False) -> bool:
        """Add the actor to the race. Returns False if they are in it as they ask already."""
        if racer := await races.racer(session, race.id, actor.user_id):
            if every_night:
                await races.add_racer(session, replace(racer, misses_left=MISSES_ALLOWED))
            return every_night and not racer.misses_left
        check_channel(actor, race)
        if len(await races.racers_of(session, race.id)) >= MAX_RACERS:
            raise Refusal(RaceReason.RACE_FULL, limit=MAX_RACERS)
        misses_left = MISSES_ALLOWED if every_night else 0
        await races.add_racer(session, Racer(race.id, actor.user_id, actor.name, race.round, self.clock(), misses_left))
        await lifecycle.sign_in(self.services, session, actor)
        await outbox.outdate(session, race.key)
        return True

    async def join(self, actor: Actor, race_id: int, *, every_night: bool = False, invited: bool = False) -> bool:
        """Add the actor to the race. Returns False if they are in it as they ask already.

        Only someone who is `invited`, as the day's table does, may join from another channel.
        """
        async with self.held(actor, race_id) as (session, race):
            if not race.is_open:
                raise Refusal(RaceReason.RACE_ENDED)
            entrant = replace(actor, channel_id=race.channel_id) if invited else actor
            return await self._admit(session, entrant, race, every_night=every_night)

    async def leave(self, actor: Actor, race_id: int) -> None:
        async with self.held(actor, race_id) as (session, race):
            if race.stage is not RaceStage.LOBBY:
                raise Refusal(RaceReason.RACE_STARTED if race.is_open else RaceReason.RACE_ENDED)
            await races.remove_racer(session, race_id, actor.user_id)
            await outbox.outdate(session, race.key)

    async def start(self, actor: Actor, race_id: int) -> None:
        """Start a race by hand. A second tap finds it started, and changes nothing."""
        async with self.held(actor, race_id) as (session, race):
            if race.stage is RaceStage.LOBBY:
                check_in_charge(actor, race)
                check_channel(actor, race)
                if len(await races.racers_of(session, race_id)) < MIN_RACERS:
                    raise Refusal(RaceReason.TOO_FEW_RACERS)
                await rounds.start(session, race, self.clock())

    async def call_off(self, actor: Actor, race_id: int, *, sure: bool = False) -> Race:
        """End a race without a winner. One that has started or has a set time is left open, unless the actor is `sure`.

        Once a rival has won a game, only an admin may, or a maker could void every race that they were losing.
        """
        async with self.held(actor, race_id) as (session, race):
            if not race.is_open:
                return race
            check_in_charge(actor, race)
            winners = {run.user_id for run in await race_rounds.runs(session, race_id) if run.score is not None}
            if winners - {actor.user_id} and not is_admin(actor, race):
                raise Refusal(RaceReason.RIVAL_HAS_WON)
            if not sure and (race.round or race.starts_at):
                return race
            return await call_off(session, actor, race, self.clock())

    async def play(self, actor: Actor, race_id: int) -> Turn:
        """The actor's game of the open round. A latecomer joins by asking for it."""
        async with self.held(actor, race_id) as (session, race):
            if race.stage is RaceStage.LOBBY:
                raise Refusal(RaceReason.RACE_NOT_STARTED)
            if not race.is_open:
                raise Refusal(RaceReason.RACE_ENDED)
            record = await race_rounds.game_of(session, race, actor.user_id) or await self._deal(session, actor, race)
            return await lifecycle.resume(self.services, session, actor, record)

    async def _deal(self, session: Session, actor: Actor, race: Race) -> GameRecord:
        round_ = (await race_rounds.of_race(session, race.id))[-1]
        if rounds.digest(round_, actor.user_id) in round_.spent.split():
            raise Refusal(RaceReason.ROUND_SPENT)
        await self._admit(session, actor, race)
        # The game counts where the race is, also when `/history` led to it from somewhere else.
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
        """Return a game if it is its round's best. No other game of a race is shown to anyone but its player."""
        played = await race_rounds.round_of(self.database.reads, game_id)
        best = await self.best_game(actor, played.race_id, played.round) if played else None
        if best is None or best.record.id != game_id:
            raise Refusal(Reason.GAME_GONE)
        return best


def new_race(
    actor: Actor,
    channel: Channel,
    rounds: int,
    minutes: int,
    now: datetime,
    *,
    starts_at: datetime | None,
    repeat: Repeat | None,
) -> Race:
    """A lobby that is not stored yet. A repeating race belongs to the server's admins, and so has no maker."""
    race = Race(
        id=lifecycle.fresh_id(),
        server_id=actor.server_id,
        channel_id=actor.channel_id,
        parent_id=actor.parent_id,
        language=channel.language,
        maker_id=actor.user_id,
        rounds=rounds,
        minutes=minutes,
        can_post=channel.can_post,
        made_at=now,
        due_at=starts_at or now + lobby_time(minutes),
        starts_at=starts_at,
        in_the_open=actor.in_the_open(),
    )
    race = replace(race, post_at=next_post(race, now))
    if repeat is None:
        return race
    return replace(race, maker_id=None, series_id=race.id, repeat=repeat, first_at=starts_at, night=1)


async def call_off(session: Session, actor: Actor, race: Race, now: datetime) -> Race:
    """Call a race off. Its racers are told by a post, unless the actor may not write in the channel."""
    may_write_there = actor.may_write and (actor.channel_id == race.channel_id or is_admin(actor, race))
    end = rounds.fall_through if may_write_there else rounds.end
    return await end(session, race, RaceStage.CALLED_OFF, now)
