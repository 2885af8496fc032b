"""The timed work behind a server's posts. Each job may run at any time, and returns when it is next due."""

from dataclasses import replace
from datetime import datetime

from bot.core import calendar
from bot.core.services import Service
from bot.features.champions.service import Champions, final_at
from bot.features.day_table.service import tables
from bot.features.rankings.service.roll_call import IsMember
from data import Session, champions, day_tables, outbox, servers
from data.champions import SEASON_MESSAGE
from data.day_tables import TABLE_MESSAGE, DayTable
from data.outbox import State
from data.periods import Period, Span
from data.rankings import entries, participants
from data.servers import RESUMED, Server

IDLE_DAYS = 3
_PERIODS = Period.WEEK, Period.MONTH
_NAMED_WITHIN = 31
"""A week's or a month's winners are named only on a table within this many days of its end."""


async def _idle(session: Session, server: Server, today: int) -> bool:
    """Whether the daily post should pause: each of the last few days had one, and nobody played or none arrived."""
    if server.post_due_at == RESUMED:
        return False
    # A daily that was opened elsewhere does not show that anyone in this server wants the post.
    played = max(
        await participants.last_opened(session, server.id),
        await entries.latest_other_game(session, server.id, today - IDLE_DAYS),
    )
    posts = [await outbox.get(session, TABLE_MESSAGE.of(server.id, day)) for day in range(today - IDLE_DAYS, today)]
    unplayed = played < today - IDLE_DAYS
    return all(posts) and played != today and (unplayed or all(map(tables.never_arrived, posts)))


class Schedule(Service):
    async def post(self, server_id: int) -> datetime | None:
        """Put up today's table once its time has come. A day that passed while the bot was down gets none."""
        async with self.database.transaction(server_id) as session:
            server, now = await servers.get(session, server_id), self.clock()
            if server.post_due_at is None or server.post_channel_id is None:
                return None
            today, due = calendar.today_in(server, now), await tables.next_post(session, server, now)
            if due and due <= now:
                if await _idle(session, server, today):
                    due = None
                else:
                    await tables.add(session, DayTable(server_id, today, server.post_channel_id, server.ping_role_id))
                    due = await tables.next_post(session, server, now)
            await servers.put(session, replace(server, post_due_at=due))
        return due

    async def _unnamed(self, server: Server, day: int, is_member: IsMember) -> list[Span]:
        """The titles for a day's table to name: those won lately, unless a message with them has arrived."""
        reads, season, unnamed = self.database.reads, server.season - 1, []
        spans = {Span.around(period, day).before for period in _PERIODS}
        for earlier in await day_tables.latest(reads, server.id, tables.RECENT):
            spans |= {span for period in _PERIODS if day > (span := Span.around(period, earlier.day)).days[-1]}
            message = await outbox.get(reads, earlier.key)
            if earlier.day < day and (not message or message.state is State.UNSENT or tables.never_arrived(message)):
                unnamed += [title.span for title in await champions.named_on(reads, server.id, earlier.day)]
        if tables.never_arrived(await outbox.get(reads, SEASON_MESSAGE.of(server.id, season))):
            spans.add(Span(Period.SEASON, season))
        titles = [await self.services[Champions].crown(server.id, span, is_member) for span in spans]
        unnamed += [title.span for title in titles if title and title.day is None]
        return [span for span in unnamed if span.period is Period.SEASON or day - span.days[-1] <= _NAMED_WITHIN]

    async def table(self, server_id: int, day: int, is_member: IsMember) -> datetime | None:
        """Post a table or bring it up to date, as yesterday closes, its own day closes, and each deal is unsealed."""
        server, now = await servers.get(self.database.reads, server_id), self.clock()
        table = await day_tables.get(self.database.reads, server_id, day)
        looks_back = now >= (final := await final_at(self.database.reads, server, day - 1))
        is_over = day < calendar.today_in(server, now)
        names_now = table and looks_back and not (table.looks_back or is_over)
        unnamed = await self._unnamed(server, day, is_member) if names_now else []
        async with self.database.transaction(server_id) as session:
            if (table := await day_tables.get(session, server_id, day)) is None:
                return None
            if day > calendar.sealed_days(now)[-1]:
                # The table was made while the clock was ahead, and its day must get a new one when it really comes.
                await day_tables.remove(session, table)
                await tables.refresh(session, server_id)
                return None
            await day_tables.put(session, replace(table, looks_back=looks_back or table.looks_back))
            for span in unnamed:
                await champions.name_on(session, server_id, span, day)
            await outbox.outdate(session, table.key)
            if not is_over:
                await outbox.post(session, table.key, table.channel_id)
        ends = calendar.at(day + 1, server.zone), calendar.closes(day, server.zone)
        changes = final, *ends, calendar.unsealed_at(day - 1), calendar.unsealed_at(day)
        return min((at for at in changes if at > now), default=None)
