"""Posts the day's table, and keeps it up to date."""

from datetime import datetime
from functools import partial

from bot.chat.context import drawn
from bot.chat.outbox.rewrites import rewrites_of
from bot.chat.outbox.topics import server_words
from bot.chat.roster import Roster
from bot.chat.screens.parts import Part, Screen
from bot.core.actor import Actor
from bot.core.events import Event
from bot.core.services import Services
from bot.features.day_table.screens import table_screen
from bot.features.day_table.service import tables
from bot.features.day_table.service.posts import Posts
from bot.features.day_table.service.schedule import Schedule
from bot.features.rankings.service.roll_call import RollCall
from bot.locales import Words
from data import day_tables, timers
from data.backends.session import Session
from data.day_tables import TABLE_MESSAGE
from data.rankings import membership, participants
from data.timers import Key

EDIT_OLD_MESSAGES = rewrites_of(TABLE_MESSAGE)

TABLE_LINES: Event[[Services, Words, int, int], list[Part]] = Event()
"""Asks later features what to show under the buttons of an open table. The server's ID and the day are given."""


async def table_message(services: Services, key: Key) -> Screen | None:
    server_id, day = key.subject_id, key.part
    if (table := await services[Posts].table(server_id, day)) is None:
        return None
    t, extras = await server_words(services, server_id), []
    if table.closes_at:
        extras = await services.announce(TABLE_LINES, services, t, server_id, day)
    # A player who opened their daily elsewhere may have left this server.
    named = [row.user_id for row in table.results.finished] + [each.user_id for each in table.results.playing[:5]]
    if named and (from_afar := await participants.from_afar(services.database.reads, server_id, named, day)):
        await services[RollCall].ask_later(server_id, from_afar)
    return await drawn(partial(table_screen, t, table, [part for parts in extras for part in parts]))


async def table_is_coming(services: Services, actor: Actor, day: int) -> bool:
    return await services[Posts].is_coming(actor, day)


async def daily_post(services: Services, key: Key) -> datetime | None:
    return await services[Schedule].post(key.subject_id)


async def post_or_update_table(services: Services, key: Key) -> datetime | None:
    return await services[Schedule].table(key.subject_id, key.part, Roster(services, key.subject_id).has)


async def edit_tables_in_server(session: Session, server_id: int, user_id: int) -> None:
    """Edit the tables after an admin hides a player or strikes a result: recent ones at once, and older ones slowly."""
    await tables.refresh(session, server_id)
    recent = {table.day for table in await day_tables.latest(session, server_id, tables.RECENT)}
    for day in set(await day_tables.days_about(session, server_id, user_id)) - recent:
        timers.wake(session, EDIT_OLD_MESSAGES.timer.of(server_id, day))


async def edit_tables_everywhere(session: Session, user_id: int, _now: datetime) -> None:
    for server_id in await membership.servers_of(session, user_id):
        await edit_tables_in_server(session, server_id, user_id)
