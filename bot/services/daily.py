"""The daily challenge: one deal a date for everyone, and one attempt each."""

import secrets
from dataclasses import dataclass, replace

from bot.services import calendar, jobs, lifecycle
from bot.services.actor import Actor, Clock
from bot.services.refusals import Reason, Refusal
from bot.services.turn import Turn
from bot.services.workers import Wait, Workers
from data import Database, dailies, entries, facts, games, servers
from data.dailies import Daily
from data.games import Kind

_SECRET = "daily secret"
_FAR_FUTURE = 36_500


@dataclass(frozen=True)
class Dailies:
    database: Database
    clock: Clock
    workers: Workers

    async def today(self, actor: Actor) -> int:
        return calendar.today(self.clock(), (await servers.get(self.database.reads, actor.server_id)).zone)

    async def secret(self) -> str:
        known = await facts.get(self.database.reads, _SECRET)
        if known:
            return known
        async with self.database.transaction() as session:
            return await facts.settle(session, _SECRET, secrets.token_hex(32))

    async def daily(self, day: int, owner: int | None = None, wait: Wait | None = None) -> Daily:
        """A day's deal, made and stored if this is its first use."""
        while (daily := await dailies.get(self.database.reads, day)) is None:
            code, par = await self.workers.run(jobs.daily, await self.secret(), day, owner=owner, wait=wait)
            await dailies.add(self.database.writes, Daily(day, code, par))
        return daily

    async def prepare(self) -> None:
        """Have every date that is current somewhere ready, and the next one."""
        current = calendar.sealed_days(now := self.clock())
        for day in (calendar.today(now, "UTC"), *current, current.stop):
            await self.daily(day)

    async def open(self, actor: Actor, wait: Wait | None = None) -> Turn:
        """Start, resume or look back on today's daily. Opening it makes it count in this server."""
        zone, now = (await servers.get(self.database.reads, actor.server_id)).zone, self.clock()
        day = calendar.today(now, zone)
        daily = await self.daily(day, wait=wait)
        if known := await games.attempt(self.database.reads, actor.user_id, day):
            await lifecycle.on_time(self.database, known, now)
        async with self.database.transaction(actor.user_id) as session:
            if record := await games.attempt(session, actor.user_id, day):
                turn = await lifecycle.resume(session, actor, record)
            elif await dailies.attempt_is_spent(session, actor.user_id, day):
                raise Refusal(Reason.ATTEMPT_SPENT, when=calendar.at(day + 1, zone))
            else:
                record = lifecycle.new_game(actor, Kind.DAILY, daily.code, now)
                record = replace(record, day=day, expires_at=calendar.closes(day, zone))
                turn = await lifecycle.begin(session, actor, record)
            if actor.server_id:
                await lifecycle.sign_in(session, actor)
                await entries.enter(session, record.id, actor.server_id)
            earlier = await games.attempt(session, actor.user_id, day - 1)
        if earlier and earlier.result is None and earlier.expires_at and now < earlier.expires_at:
            return replace(turn, other_game=earlier)
        return turn

    async def unfinished(self, actor: Actor, day: int) -> int | None:
        """The ID of the player's attempt at a daily, if it can still be finished."""
        record = await games.attempt(self.database.reads, actor.user_id, day) if 0 <= day <= _FAR_FUTURE else None
        return (
            record.id
            if record and (await lifecycle.on_time(self.database, record, self.clock())).result is None
            else None
        )

    async def unsealed_code(self, actor: Actor, day: int, wait: Wait | None = None) -> str:
        """The code of an earlier daily, to practise it."""
        zone, now = (await servers.get(self.database.reads, actor.server_id)).zone, self.clock()
        if not 1 <= day <= _FAR_FUTURE:
            raise Refusal(Reason.NO_SUCH_DAILY, today=calendar.today(now, zone))
        if day > calendar.today(now, zone):
            raise Refusal(Reason.DAILY_TO_COME, day=day, when=calendar.at(day, zone))
        if now < calendar.unsealed_at(day):
            raise Refusal(Reason.DAILY_SEALED, day=day, when=calendar.unsealed_at(day))
        return (await self.daily(day, actor.user_id, wait)).code
