"""Posts the day's table, and keeps it true."""

from datetime import datetime
from functools import partial

from bot.chat.context import drawn
from bot.chat.outbox.rewrites import rewrites_of
from bot.chat.outbox.topics import server_words
from bot.chat.roster import Roster
from bot.chat.screens.parts import Screen
from bot.core.services import Services
from bot.features.day_table.screens import table_screen
from bot.features.day_table.service import tables
from bot.features.day_table.service.posts import Posts
from bot.features.day_table.service.schedule import Schedule
from data import day_tables, timers
from data.backends.session import Session
from data.day_tables import TABLE_MESSAGE
from data.rankings import membership
from data.timers import Key

REWRITE = rewrites_of(TABLE_MESSAGE)


async def table_message(services: Services, key: Key) -> Screen | None:
    if (table := await services[Posts].table(key.subject_id, key.part)) is None:
        return None
    return await drawn(partial(table_screen, await server_words(services, key.subject_id), table))


async def daily_post(services: Services, key: Key) -> datetime | None:
    return await services[Schedule].post(key.subject_id)


async def table_changes(services: Services, key: Key) -> datetime | None:
    return await services[Schedule].table(key.subject_id, key.part, Roster(services, key.subject_id).has)


async def follow_a_hide(session: Session, server_id: int, user_id: int) -> None:
    """The recent tables follow at once, and older ones in time."""
    await tables.refresh(session, server_id)
    recent = {table.day for table in await day_tables.latest(session, server_id, tables.RECENT)}
    for day in set(await day_tables.days_about(session, server_id, user_id)) - recent:
        timers.wake(session, REWRITE.timer.of(server_id, day))


async def follow_a_deletion(session: Session, user_id: int, _now: datetime) -> None:
    for server_id in await membership.servers_of(session, user_id):
        await follow_a_hide(session, server_id, user_id)
