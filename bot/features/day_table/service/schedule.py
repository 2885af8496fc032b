"""The timed work behind a server's posts. Each job may run at any time, and returns when it is next due."""

from dataclasses import replace
from datetime import datetime

from bot.core import calendar
from bot.core.services import Service
from bot.features.champions.service import Champions, IsMember, final_at
from bot.features.day_table.service import tables
from data import Session, champions, day_tables, outbox, servers
from data.day_tables import TABLE_MESSAGE, DayTable
from data.periods import Period, Span
from data.rankings import entries
from data.servers import RESUMED, PostFault, Server

IDLE_DAYS = 3


async def _idle(session: Session, server: Server, today: int) -> bool:
    """Whether the last days' posts were for nothing. A day without one, as when the bot was down, does not count."""
    if server.post_due_at == RESUMED:
        return False
    played = await entries.latest_day(session, server.id) or 0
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
            if await tables.latest_fault(session, server) == (PostFault.CHANNEL_GONE, server.post_channel_id):
                server = replace(server, post_fault=PostFault.CHANNEL_GONE)
            today, due = calendar.today_in(server, now), tables.rescheduled(server, now).post_due_at
            if due and due <= now:
                if today in await day_tables.of_server(session, server_id):
                    server = replace(server, posted_day=today)
                elif await _idle(session, server, today):
                    await servers.put(session, replace(server, post_due_at=None))
                    return None
                else:
                    table = DayTable(server_id, today, server.post_channel_id or 0, server.ping_role_id)
                    server = await tables.add(session, server, table)
            server = tables.rescheduled(server, now)
            await servers.put(session, server)
        return server.post_due_at

    async def _unnamed(self, server_id: int, day: int, is_member: IsMember) -> list[Span]:
        """The week and the month before a day's, if they have champions that no table has shown."""
        unnamed = []
        for span in (Span.around(period, day).before for period in (Period.WEEK, Period.MONTH)):
            if title := await self.services[Champions].crown(server_id, span, is_member):
                named_in = await outbox.get(self.database.reads, TABLE_MESSAGE.of(server_id, title.day or 0))
                if title.day is None or tables.never_arrived(named_in):
                    unnamed.append(span)
        return unnamed

    async def table(self, server_id: int, day: int, is_member: IsMember) -> datetime | None:
        """Post a table or bring it up to date, as yesterday closes, its own day closes, and each deal is unsealed."""
        server, now = await servers.get(self.database.reads, server_id), self.clock()
        table = (await day_tables.of_server(self.database.reads, server_id)).get(day)
        looks_back = now >= (final := await final_at(self.database.reads, server, day - 1))
        unnamed = await self._unnamed(server_id, day, is_member) if table and looks_back > table.looks_back else []
        async with self.database.transaction(server_id) as session:
            if (table := (await day_tables.of_server(session, server_id)).get(day)) is None:
                return None
            if day > calendar.sealed_days(now)[-1]:
                # A clock that was ahead made it, and that day must still get its own.
                await day_tables.remove(session, table)
                await tables.refresh(session, server_id)
                return None
            await day_tables.put(session, replace(table, looks_back=looks_back or table.looks_back))
            for span in unnamed:
                await champions.name_on(session, server_id, span, day)
            await outbox.outdate(session, table.key)
            await outbox.post(session, table.key, table.channel_id)
        changes = final, calendar.closes(day, server.zone), calendar.unsealed_at(day - 1), calendar.unsealed_at(day)
        return min((at for at in changes if at > now), default=None)
