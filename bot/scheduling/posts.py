"""The day's table, a season's winners and the welcome, and the timers behind them."""

import asyncio
from datetime import datetime, timedelta
from functools import partial

import discord

from bot.interaction.context import drawn
from bot.locales import Words, words
from bot.scheduling.roles import Roster, pass_role
from bot.scheduling.source import Queue
from bot.scheduling.topics import renders
from bot.screens.parts import Screen
from bot.screens.posts import season_screen, table_screen, welcome_screen
from bot.services.all import Services
from bot.services.due import Due
from data import post_timers, servers
from data.champions import SEASON_MESSAGE
from data.day_tables import TABLE_MESSAGE, WELCOME_MESSAGE
from data.messages import Key
from data.post_timers import Job, Timer

_CLAIM = timedelta(minutes=2)
_AFTER_FAULT = timedelta(seconds=10)
# At nine o'clock thousands may be due, and each reads a ranking.
_AT_ONCE = 8


async def _language(client: discord.Client, services: Services, server_id: int) -> Words:
    server, guild = await servers.get(services.database.reads, server_id), client.get_guild(server_id)
    return words(
        server.language or (guild.preferred_locale.value if guild and not guild.unavailable else server.locale)
    )


@renders(TABLE_MESSAGE)
async def table_message(client: discord.Client, services: Services, key: Key) -> Screen | None:
    if (table := await services.posts.table(key.subject_id, key.part)) is None:
        return None
    return await drawn(partial(table_screen, await _language(client, services, key.subject_id), table))


@renders(SEASON_MESSAGE)
async def season_message(client: discord.Client, services: Services, key: Key) -> Screen | None:
    if (title := await services.posts.season(key.subject_id, key.part)) is None:
        return None
    return await drawn(partial(season_screen, await _language(client, services, key.subject_id), title))


@renders(WELCOME_MESSAGE)
async def welcome_message(client: discord.Client, services: Services, key: Key) -> Screen:
    return welcome_screen(await _language(client, services, key.subject_id))


class PostTimers(Queue[Timer]):
    name = post_timers.SOURCE
    answers_players = True

    async def first(self) -> Due[Timer] | None:
        session, now = self.services.database.reads, self.services.clock()
        if misplaced := await post_timers.set_by_a_wrong_clock(session, now):
            return Due(misplaced, now)
        timer = await post_timers.next_due(session)
        return Due(timer, timer.due_at) if timer else None

    async def handle(self, timer: Timer) -> None:
        now = self.services.clock()
        if len(self.tasks) >= _AT_ONCE:
            await asyncio.wait(self.tasks, return_when=asyncio.FIRST_COMPLETED)
        elif await post_timers.claim(self.services.database.writes, timer, now, now + _CLAIM):
            self.spawn(self._run(timer))

    async def _run(self, timer: Timer) -> None:
        clock = self.services.clock
        started = clock()
        next_at: datetime | None = started + _AFTER_FAULT
        try:
            next_at = await self._job(timer)
        finally:
            await post_timers.release(self.services.database.writes, timer, max(started, clock()), next_at)

    async def _job(self, timer: Timer) -> datetime | None:
        schedule, roster = self.services.schedule, Roster(self.client, self.pace, timer.server_id)
        match timer.job:
            case Job.POST:
                return await schedule.post(timer.server_id)
            case Job.TABLE:
                return await schedule.table(timer.server_id, timer.number, roster.has)
            case Job.SEASON:
                return await schedule.season(timer.server_id, timer.number, timer.channel_id or 0, roster.has)
            case Job.ROLE:
                return await pass_role(self.services, roster)
