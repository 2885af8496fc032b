"""What puts a day's table in a channel, and what outdates it. Each runs in its caller's transaction."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime

from bot.core import calendar
from bot.core.actor import Actor
from bot.core.venues import allows_public
from data import Session, day_tables, outbox, servers, timers
from data.day_tables import POST_TIMER, TABLE_MESSAGE, TABLE_TIMER, DayTable
from data.outbox import Message, State
from data.rankings import membership
from data.servers import Server

EARLIEST_POST = calendar.GRACE.seconds // 60
"""In minutes after midnight. Yesterday's last games close then, and so its recap is final."""
_KEPT = 5


def post_minute(server: Server) -> int:
    return max(server.post_minute, EARLIEST_POST)


def wants_post(server: Server) -> bool:
    return bool(server.shows_table and server.post_channel_id)


def rescheduled(server: Server, now: datetime) -> Server:
    """The server with the time of its next post. That is today's until it is posted, even if that is overdue."""
    if not wants_post(server):
        return replace(server, post_due_at=None)
    today = calendar.today_in(server, now)
    day = today + 1 if server.posted_day == today else today
    return replace(server, post_due_at=calendar.at(day, server.zone, post_minute(server)))


def never_arrived(message: Message | None) -> bool:
    """Whether Discord refused it, or took it away with its channel."""
    return bool(message and message.message_id is None and message.state in (State.FORBIDDEN, State.CHANNEL_GONE))


async def latest(session: Session, server: Server) -> Message | None:
    """The message of the server's latest table."""
    return await outbox.get(session, TABLE_MESSAGE.of(server.id, server.posted_day or 0))


async def add(session: Session, server: Server, table: DayTable) -> Server:
    """Have a table posted, in place of any that its day had. The caller stores the server that this returns."""
    await outbox.discard(session, table.key)
    await day_tables.put(session, table)
    timers.wake(session, TABLE_TIMER.of(server.id, table.day))
    for old in list((await day_tables.of_server(session, server.id)).values())[:-_KEPT]:
        await day_tables.remove(session, old)
    return replace(server, posted_day=table.day)


async def refresh(session: Session, server_id: int) -> None:
    """Bring all of a server's tables up to date, after a change that any of them may show."""
    for day in await day_tables.of_server(session, server_id):
        timers.wake(session, TABLE_TIMER.of(server_id, day))


async def outdate(session: Session, server_ids: Iterable[int], user_id: int, day: int) -> None:
    """A player has begun or ended a daily in these servers. The next day's table shows it too, as its recap."""
    # In order, so that two players' transactions never wait for each other's rows.
    for server_id in sorted(server_ids):
        if user_id not in await membership.hidden(session, server_id):
            for shown_on in (day, day + 1):
                await outbox.outdate(session, TABLE_MESSAGE.of(server_id, shown_on))


async def resume_post(session: Session, actor: Actor) -> None:
    """Someone plays here, so a paused daily post goes on."""
    if actor.server_id and not actor.guest and await servers.resume_post(session, actor.server_id):
        timers.wake(session, POST_TIMER.of(actor.server_id))


async def offer(session: Session, actor: Actor, day: int, now: datetime) -> None:
    """Opening the daily puts up its table, or resumes a paused post. The transaction locks the actor's server."""
    if actor.server_id is None or actor.guest:
        return
    server = await servers.get(session, actor.server_id)
    if not server.shows_table or day != calendar.today_in(server, now):
        return
    if server.post_channel_id:
        await resume_post(session, actor)
    elif not (actor.in_the_open() and allows_public(server, actor)):
        return
    # A hidden player's table would be empty, and tell that they play.
    elif actor.user_id not in await membership.hidden(session, server.id):
        table = DayTable(server.id, day, actor.channel_id)
        had_one = server.posted_day == day or day in await day_tables.of_server(session, server.id)
        if not had_one or never_arrived(await outbox.get(session, table.key)):
            await servers.put(session, await add(session, server, table))
