"""What people do in one race: join, leave, start, call off and play."""

from dataclasses import replace

from bot.core import lifecycle
from bot.core.actor import Actor
from bot.core.refusals import Refusal
from bot.core.services import Service
from bot.core.turn import Turn
from bot.features.races.service import rounds
from bot.features.races.service.nights import MISSES_ALLOWED
from bot.features.races.service.races import Races
from bot.features.races.service.rounds import MIN_RACERS
from bot.features.races.service.rules import MAX_RACERS, check_channel, check_in_charge, is_admin
from bot.features.races.service.sheet import RaceReason
from data import Session, games, outbox, race_rounds, races
from data.games import GameRecord, Kind
from data.races import Race, Racer, RaceStage


class Racing(Service):
    async def admit(self, session: Session, actor: Actor, race: Race, *, every_night: bool = False) -> bool:
        """Add the actor to the race, or bring their name up to date. Returns whether they are new to it."""
        known = await races.racer(session, race.id, actor.user_id)
        if known is None:
            check_channel(actor, race)
            if len(await races.racers_of(session, race.id)) >= MAX_RACERS:
                raise Refusal(RaceReason.RACE_FULL, limit=MAX_RACERS)
        racer = known or Racer(race.id, actor.user_id, actor.name, race.round, self.clock())
        if actor.venue_id == race.venue_id:
            racer = replace(racer, name=actor.name)
            await lifecycle.sign_in(self.services, session, actor)
        if every_night:
            racer = replace(racer, misses_left=MISSES_ALLOWED)
        if racer != known:
            await races.add_racer(session, racer)
            await outbox.outdate(session, race.key)
        return known is None

    async def join(self, actor: Actor, race_id: int, *, every_night: bool = False, invited: bool = False) -> bool:
        """Add the actor to the race. Returns False if they were in it already.

        Only someone who is `invited`, as the day's table does, may join from another channel.
        """
        async with self.services[Races].held(actor, race_id) as (session, race):
            if not race.is_open:
                raise Refusal(RaceReason.RACE_ENDED)
            entrant = replace(actor, channel_id=race.channel_id) if invited else actor
            return await self.admit(session, entrant, race, every_night=every_night)

    async def leave(self, actor: Actor, race_id: int) -> None:
        async with self.services[Races].held(actor, race_id) as (session, race):
            if race.stage is not RaceStage.LOBBY:
                raise Refusal(RaceReason.RACE_STARTED if race.is_open else RaceReason.RACE_ENDED)
            await races.remove_racer(session, race_id, actor.user_id)
            await outbox.outdate(session, race.key)

    async def start(self, actor: Actor, race_id: int) -> None:
        """Start a race by hand. A second tap finds it started, and changes nothing."""
        async with self.services[Races].held(actor, race_id) as (session, race):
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
        async with self.services[Races].held(actor, race_id) as (session, race):
            if not race.is_open:
                return race
            check_in_charge(actor, race)
            winners = {run.user_id for run in await race_rounds.runs(session, race_id) if run.score is not None}
            if winners - {actor.user_id} and not is_admin(actor, race):
                raise Refusal(RaceReason.RIVAL_HAS_WON)
            if not sure and (race.round or race.starts_at):
                return race
            return await rounds.fall_through(session, race, RaceStage.CALLED_OFF, self.clock(), actor)

    async def play(self, actor: Actor, race_id: int) -> Turn:
        """The actor's game of the open round. A latecomer joins by asking for it."""
        async with self.services[Races].held(actor, race_id) as (session, race):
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
        await self.admit(session, actor, race)
        # The game counts where the race is, also when `/history` led to it from somewhere else.
        there = replace(actor, channel_id=race.channel_id, server_id=race.server_id)
        record = replace(lifecycle.new_game(there, Kind.RACE, round_.code, self.clock()), expires_at=race.due_at)
        await games.add(session, record)
        await race_rounds.add_game(session, race, record)
        await outbox.outdate(session, race.key)
        return record
