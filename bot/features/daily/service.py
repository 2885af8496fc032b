"""The daily challenge: one deal a date for everyone, and one attempt each."""

import secrets
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from enum import auto

from bot.core import calendar, lifecycle, searches
from bot.core.actor import Actor
from bot.core.events import Event
from bot.core.refusals import BaseReason, Reason, Refusal
from bot.core.services import Service, Services
from bot.core.turn import Turn
from bot.core.venues import Venues
from bot.core.workers import Wait
from data import dailies, facts, games, servers
from data.backends.session import Session
from data.dailies import Daily
from data.games import GameRecord, Kind
from data.rankings import entries, membership
from data.servers import Server


class DailyReason(BaseReason):
    ATTEMPT_SPENT = auto()
    DAILY_TO_COME = auto()
    DAILY_SEALED = auto()


_SECRET = "daily secret"
_FAR_FUTURE = 36_500

DAILY_OPENED: Event[[Session, Actor, int, datetime], None] = Event()
"""A player has opened the daily of this day. The transaction locks their server."""

DAILY_PLAYED: Event[[Session, Iterable[int], int, int], None] = Event()
"""A daily has begun or ended in some servers. The arguments are the servers' IDs, the player's ID and the day."""


def day_of_game(record: GameRecord) -> int:
    assert record.day is not None, "Only a daily has a day."
    return record.day


async def count_in(services: Services, session: Session, actor: Actor, server: Server, record: GameRecord) -> None:
    """Enter a daily in a server where it is open."""
    await membership.name_member(session, server.id, actor.user_id, actor.name)
    if await entries.enter(session, record.id, server.id, calendar.closes(day_of_game(record), server.zone)):
        await services.announce(DAILY_PLAYED, session, [server.id], actor.user_id, day_of_game(record))


class Dailies(Service):
    async def secret(self) -> str:
        known = await facts.get(self.database.reads, _SECRET)
        if known:
            return known
        async with self.database.transaction() as session:
            return await facts.settle(session, _SECRET, secrets.token_hex(32))

    async def daily(
        self, day: int, owner: int | None = None, wait: Wait | None = None, *, ahead: bool = False
    ) -> Daily:
        """A day's deal, made and stored if this is its first use."""
        while (daily := await dailies.get(self.database.reads, day)) is None:
            code, par = await self.workers.run(
                searches.daily, await self.secret(), day, owner=owner, wait=wait, background=ahead
            )
            await dailies.add(self.database.writes, Daily(day, code, par))
        return daily

    async def prepare(self) -> None:
        """Have every date that is current somewhere ready, and the next one."""
        current = calendar.sealed_days(now := self.clock())
        for day in (calendar.today(now, "UTC"), *current, current.stop):
            await self.daily(day, ahead=True)

    async def open(self, actor: Actor, wait: Wait | None = None) -> Turn:
        """Start, resume or look back on today's daily. Opening it makes it count in this server."""
        now = self.clock()
        actor, day = replace(actor, asked_at=now), await self.services[Venues].today(actor)
        daily = await self.daily(day, wait=wait)
        if known := await games.attempt(self.database.reads, actor.user_id, day):
            await lifecycle.on_time(self.services, known, now)
        async with self.database.transaction(actor.user_id, actor.server_id or actor.user_id) as session:
            server = await servers.get(session, actor.server_id)
            if record := await games.attempt(session, actor.user_id, day):
                turn = await lifecycle.resume(self.services, session, actor, record)
            elif await dailies.attempt_is_spent(session, actor.user_id, day):
                raise Refusal(DailyReason.ATTEMPT_SPENT, when=calendar.at(day + 1, server.zone))
            else:
                record = lifecycle.new_game(actor, Kind.DAILY, daily.code, now)
                record = replace(record, day=day, expires_at=calendar.closes(day, server.zone))
                turn = await lifecycle.begin(self.services, session, actor, record)
            if actor.server_id and record.result:
                await count_in(self.services, session, actor, server, record)
            await self.services.announce(DAILY_OPENED, session, actor, day, now)
        return replace(turn, other_game=await self.unfinished(actor, day - 1))

    async def unfinished(self, actor: Actor, day: int) -> GameRecord | None:
        """The player's attempt at a daily, if it can still be finished."""
        record = await games.attempt(self.database.reads, actor.user_id, day) if 0 <= day <= _FAR_FUTURE else None
        record = record and await lifecycle.on_time(self.services, record, self.clock())
        return record if record and record.result is None else None

    async def unsealed(self, actor: Actor, day: int, wait: Wait | None = None) -> Daily:
        """An earlier daily, to practise it or to see its best line."""
        server, now = await servers.get(self.database.reads, actor.server_id), self.clock()
        today = calendar.today_in(server, now)
        if not 1 <= day <= _FAR_FUTURE:
            raise Refusal(Reason.NO_SUCH_DAILY, today=today)
        if day > today:
            raise Refusal(DailyReason.DAILY_TO_COME, day=day, when=calendar.at(day, server.zone))
        if now < calendar.unsealed_at(day):
            raise Refusal(DailyReason.DAILY_SEALED, day=day, when=calendar.unsealed_at(day))
        return await self.daily(day, actor.user_id, wait)
