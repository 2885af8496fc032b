"""Makes a race, or brings an open one back to the foot of its channel."""

from dataclasses import replace
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from bot.core import lifecycle
from bot.core.actor import Actor
from bot.core.services import Service
from bot.core.typed.reading import Reading
from bot.core.typed.times import read_start
from bot.features.races.service.nights import MAX_AHEAD, is_twin, next_post
from bot.features.races.service.races import Races
from bot.features.races.service.racing import Racing
from bot.features.races.service.rounds import lobby_time, save, unannounced
from bot.features.races.service.rules import Channel, check_channel, check_makers_room, check_room, check_terms
from data import outbox, races, servers
from data.races import Race, Repeat


class Making(Service):
    async def meant(self, actor: Actor, rounds: int | None, minutes: int | None) -> Race | None:
        """The open race that `/race` brings back. One that lost its message goes first, and then the actor's own."""
        found, reads = self.services[Races], self.database.reads
        fitting = [
            (await found.is_lost(race), await races.racer(reads, race.id, actor.user_id) is not None, race)
            for race in await found.open_here(actor)
            if rounds in (None, race.rounds) and minutes in (None, race.minutes)
        ]
        return max(fitting, key=lambda each: each[:2])[2] if fitting else None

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

        `starts_at` must have passed `may_start_at`. A repeating race keeps to its zone if that is a named one, and
        otherwise to the server's.
        """
        check_terms(actor, channel, rounds, minutes, repeat, timed=starts_at is not None)
        own_zone = starts_at.tzinfo if starts_at else None
        zone = own_zone.key if isinstance(own_zone, ZoneInfo) else await self.zone(actor)
        starts_at = starts_at and starts_at.astimezone(UTC)
        race = new_race(actor, channel, rounds, minutes, self.clock(), starts_at=starts_at, repeat=repeat)
        # Overdue races are ended first, so that they count towards no limit.
        await self.services[Races].open_here(actor)
        await self.services[Races].still_open(await races.open_by(self.database.reads, actor.user_id))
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
                    await self.services[Racing].admit(session, actor, race)
                await outbox.expect(session, race.key, race.channel_id)
                return race, True
        if not starts_at:
            await self.services[Racing].join(actor, twin.id)
        return twin, False

    async def bring_back(self, actor: Actor, race_id: int, channel: Channel) -> Race | None:
        """Make this interaction's answer the race's message. Returns None if a round's post is about to go out."""
        async with self.services[Races].held(actor, race_id) as (session, race):
            check_channel(actor, race)
            if await unannounced(session, race):
                return None
            await outbox.outdate(session, race.key)
            race = replace(race, part=race.part + 1, can_post=channel.can_post, post_at=next_post(race, self.clock()))
            race = await save(session, replace(race, in_the_open=actor.in_the_open()))
            await outbox.expect(session, race.key, race.channel_id)
        return race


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
