"""The daily challenge: one deal a date for everyone, and one attempt each."""

import secrets
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from enum import auto

from bot.core import calendar, lifecycle
from bot.core.actor import Actor
from bot.core.events import Event
from bot.core.offloaded import searches
from bot.core.refusals import BaseReason, Reason, Refusal
from bot.core.services import Service, Services
from bot.core.turn import Turn
from bot.core.venues import Venues, settings_for
from bot.core.workers import Wait
from data import dailies, facts, games
from data.backends.session import Session
from data.dailies import Daily
from data.games import GameRecord, Kind
from data.rankings import calendars, day_results, entries, membership, participants, zone_changes
from data.rankings.calendars import Calendar
from data.rankings.day_results import DayResults


class DailyReason(BaseReason):
    ATTEMPT_SPENT = auto()
    DAILY_TO_COME = auto()
    DAILY_SEALED = auto()
    DAILY_LOST = auto()


_FAR_FUTURE = 36_500
_GROUP_SIZE = 10
"""The most people in a group DM."""
_CLOSED = "closed"

DAILY_OPENED: Event[[Session, Actor, int, datetime], None] = Event()
"""A player has opened the daily of this day. The transaction locks their venue."""

POST_COMING: Event[[Services, Actor, int], bool] = Event()
"""Asks whether a feature is about to post something for the daily of this day in the actor's channel."""

DAILY_PLAYED: Event[[Session, Iterable[int], int, int], None] = Event()
"""A daily has begun or ended in some venues. The arguments are the venues' IDs, the player's ID and the day."""


def day_of_game(record: GameRecord) -> int:
    assert record.day is not None, "Only a daily has a day."
    return record.day


def _after_restore(day: int) -> str:
    """The key in `facts` that marks a daily as closed by a restore, or holds the salt for its new deal."""
    return f"restored daily {day}"


async def withdraw_deal(session: Session, day: int) -> None:
    """Stop a deal that may have been seen from being played for a result. A daily with no attempt is dealt anew."""
    if await games.daily_players(session, range(day, day + 1)):
        await facts.put(session, _after_restore(day), _CLOSED)
    else:
        await dailies.remove(session, day)
        await facts.put(session, _after_restore(day), secrets.token_hex(8))


async def is_withdrawn(session: Session, day: int) -> bool:
    """Whether a restore has closed a daily to everyone who has not opened it."""
    return await facts.get(session, _after_restore(day)) == _CLOSED


async def venues_at_stake(session: Session, user_id: int, day: int) -> set[int]:
    """The IDs of the venues in which a player's daily may count without being opened there."""
    windows = (await calendars.of_player(session, user_id)).windows
    return {window.venue_id for window in windows if window.last_day >= day}


async def spread(services: Services, session: Session, record: GameRecord, own: Calendar, at: datetime) -> None:
    """Enter a daily in each venue where its player takes part, if the day is still open there at the time `at`."""
    day, entered = day_of_game(record), await entries.closes(session, record.id)
    for venue_id, closes in sorted(own.venues(day, at).items()):
        if venue_id not in entered and await entries.enter(session, record.id, venue_id, closes):
            await services.announce(DAILY_PLAYED, session, [venue_id], record.user_id, day)


async def count_in(services: Services, session: Session, actor: Actor, day: int, now: datetime) -> Calendar:
    """Have a player who opens a daily take part in their venue, if its day is open there. Returns their calendar."""
    here = await settings_for(session, actor) if actor.server_id else None
    if actor.rankings_id and (here is None or day in calendar.open_days(here, now)):
        names = actor.name, actor.venue_name
        async with zone_changes.following(session, actor.user_id, now):
            await membership.name_member(session, actor.rankings_id, actor.user_id, *names, is_group=actor.in_group)
            await participants.join(session, actor.rankings_id, actor.user_id, day, now)
    own = await calendars.of_player(session, actor.user_id)
    for record in await games.attempts_from(session, actor.user_id, calendar.sealed_days(now).start):
        if now <= own.deadline(day_of_game(record)):
            await spread(services, session, record, own, now)
    await participants.refresh(session, actor.user_id, now)
    return own


class Dailies(Service):
    async def daily(
        self, day: int, owner: int | None = None, wait: Wait | None = None, *, ahead: bool = False
    ) -> Daily:
        """A day's deal, made and stored if this is its first use."""
        while (daily := await dailies.get(self.database.reads, day)) is None:
            secret = await facts.secret(self.database) + (
                await facts.get(self.database.reads, _after_restore(day)) or ""
            )
            code, par = await self.workers.run(searches.daily, secret, day, owner=owner, wait=wait, background=ahead)
            await dailies.add(self.database.writes, Daily(day, code, par))
        return daily

    async def prepare(self) -> None:
        """Prepare the daily of every date that is current somewhere, and of the next date."""
        current = calendar.sealed_days(now := self.clock())
        for day in (calendar.today(now, "UTC"), *current, current.stop):
            await self.daily(day, ahead=True)

    async def open(self, actor: Actor, wait: Wait | None = None) -> Turn:
        """Start, resume or look back on today's daily. Opening it makes the player take part in their venue."""
        now = self.clock()
        actor, day = replace(actor, asked_at=now), await self.services[Venues].today(actor)
        daily = await self.daily(day, wait=wait)
        if known := await games.attempt(self.database.reads, actor.user_id, day):
            await lifecycle.on_time(self.services, known, now)
        venues = await venues_at_stake(self.database.reads, actor.user_id, day)
        async with self.database.transaction(actor.user_id, actor.rankings_id or actor.user_id, *venues) as session:
            if record := await games.attempt(session, actor.user_id, day):
                turn = await lifecycle.resume(self.services, session, actor, record)
            else:
                record = await self._new_attempt(session, actor, daily, now)
                turn = await lifecycle.begin(self.services, session, actor, record)
            if record.result:
                await count_in(self.services, session, actor, day, now)
            await self.services.announce(DAILY_OPENED, session, actor, day, now)
        return replace(turn, other_game=await self.unfinished(actor, day - 1))

    async def _new_attempt(self, session: Session, actor: Actor, daily: Daily, now: datetime) -> GameRecord:
        day, zone = daily.day, (await settings_for(session, actor)).zone
        if await dailies.attempt_is_spent(session, actor.user_id, day):
            raise Refusal(DailyReason.ATTEMPT_SPENT, when=calendar.at(day + 1, zone))
        if await is_withdrawn(session, day):
            raise Refusal(DailyReason.DAILY_LOST, when=calendar.at(day + 1, zone))
        record = lifecycle.new_game(actor, Kind.DAILY, daily.code, now)
        return replace(record, day=day, expires_at=calendar.closes(day, zone))

    async def unfinished(self, actor: Actor, day: int) -> GameRecord | None:
        """The player's attempt at a daily, if it can still be finished."""
        record = await games.attempt(self.database.reads, actor.user_id, day) if 0 <= day <= _FAR_FUTURE else None
        record = record and await lifecycle.on_time(self.services, record, self.clock())
        return record if record and record.result is None else None

    async def in_group(self, actor: Actor, day: int) -> DayResults:
        return await day_results.get(self.database.reports, actor.venue(), day, self.clock(), _GROUP_SIZE)

    async def unsealed(self, actor: Actor, day: int, wait: Wait | None = None) -> Daily:
        """An earlier daily, to practise it or to see its best line."""
        server, now = await self.services[Venues].server(actor), self.clock()
        today = calendar.today_in(server, now)
        if not 1 <= day <= _FAR_FUTURE:
            raise Refusal(Reason.NO_SUCH_DAILY, today=today)
        if day > today:
            raise Refusal(DailyReason.DAILY_TO_COME, day=day, when=calendar.at(day, server.zone))
        if now < calendar.unsealed_at(day):
            raise Refusal(DailyReason.DAILY_SEALED, day=day, when=calendar.unsealed_at(day))
        return await self.daily(day, actor.user_id, wait)
