"""Joins, stops and resumes a repeating race as a whole, from a message of any of its nights."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

from bot.core import calendar
from bot.core.actor import Actor
from bot.core.refusals import Refusal
from bot.core.services import Service
from bot.features.races.service import rounds
from bot.features.races.service.nights import is_twin, next_post, repeats_on
from bot.features.races.service.races import Races
from bot.features.races.service.racing import Racing
from bot.features.races.service.rules import check_channel, check_in_charge, check_room
from bot.features.races.service.sheet import RaceReason
from data import Session, races
from data.races import Race, RaceStage


class Series(Service):
    async def latest(self, actor: Actor, race_id: int) -> Race:
        """The open night of the series that a race belongs to, or its last night if none is open."""
        race = await self.services[Races].seen_by(actor, race_id)
        while race.series_id and (night := await races.latest_night(self.database.reads, race.series_id)).id != race.id:
            race = await self.services[Races].current(night.id)
        return race

    @asynccontextmanager
    async def _managed(self, actor: Actor, race_id: int) -> AsyncIterator[tuple[Session, Race]]:
        """Refuse all but an admin, and open a transaction that locks the series' latest night and its channel."""
        while True:
            night = await self.latest(actor, race_id)
            check_in_charge(actor, night)
            if night.series_id is None:
                raise Refusal(RaceReason.NO_NEXT_NIGHT)
            async with self.services[Races].held(actor, night.id, night.channel_id) as (session, held):
                # The night may have ended meanwhile, and opened the next.
                if (await races.latest_night(session, night.series_id)).id == night.id:
                    yield session, held
                    return

    async def join(self, actor: Actor, race_id: int, *, every_night: bool = False) -> Race:
        """Add the actor to the series' open night, and return that night."""
        night = await self.latest(actor, race_id)
        if not night.is_open or (every_night and not repeats_on(night)):
            raise Refusal(RaceReason.NO_NEXT_NIGHT)
        await self.services[Racing].join(actor, night.id, every_night=every_night)
        return night

    async def stop(self, actor: Actor, race_id: int) -> Race:
        """Stop the repeats. A night that is under way, or is today and has racers, is still played and counts."""
        async with self._managed(actor, race_id) as (session, night):
            if not night.is_open or night.stopped:
                return night
            night, now = replace(night, stopped=True), self.clock()
            is_today = calendar.today(night.starts_at or now, night.zone) == calendar.today(now, night.zone)
            if night.round or (is_today and await races.racers_of(session, night.id)):
                return await rounds.save(session, night)
            return await rounds.fall_through(session, night, RaceStage.CALLED_OFF, now, actor)

    async def resume(self, actor: Actor, race_id: int) -> Race:
        """Let a series repeat again, and return its open night, or that of another series that has taken its time."""
        await self.services[Races].open_here(actor)
        async with self._managed(actor, race_id) as (session, night):
            check_channel(actor, night)
            here = await races.open_in(session, night.channel_id)
            lobby = rounds.next_night(replace(night, quiet=0), self.clock())
            if going_on := next((other for other in here if is_twin(lobby, other)), None):
                return going_on
            if night.is_open:
                return await rounds.save(session, replace(night, stopped=False))
            check_room(here)
            # The answer to the admin's tap posts this lobby.
            return await rounds.open_lobby(session, night, replace(lobby, post_at=next_post(lobby, self.clock())))
