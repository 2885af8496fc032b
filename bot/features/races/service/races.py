"""Finds races, checks who may see them, and brings each up to date before it is read or changed."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.core import lifecycle
from bot.core.actor import Actor
from bot.core.refusals import Refusal
from bot.core.services import Service
from bot.features.races.service import rounds
from bot.features.races.service.sheet import RaceReason, Sheet, sheet_of, stored_race
from data import Session, outbox, race_rounds, races
from data.outbox import State
from data.races import Race
from data.timers import Key

_MOST_LISTED = 5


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
        if not (actor.venue_id == race.venue_id or await races.racer(self.database.reads, race_id, actor.user_id)):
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
        found = await self.still_open(await races.open_for(self.database.reads, actor.user_id))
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

    async def still_open(self, found: list[Race]) -> list[Race]:
        return [race for race in [await self.current(race.id) for race in found] if race.is_open]

    async def open_here(self, actor: Actor) -> list[Race]:
        """The open races of the actor's channel, newest first."""
        return await self.still_open(await races.open_in(self.database.reads, actor.channel_id))

    async def is_lost(self, race: Race) -> bool:
        """Whether the race needs a message that follows it, and is known to have none."""
        if (message := await outbox.get(self.database.reads, race.key)) is None:
            return not race.fell_through
        return message.state is not State.POSTED and not message.outdated
