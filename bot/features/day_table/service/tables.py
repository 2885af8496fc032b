"""These functions post a day's table or have it edited. Each runs in its caller's transaction."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime

from bot.core import calendar
from bot.core.actor import Actor
from bot.core.restores import LostTime
from bot.core.venues import allows_public
from data import Session, day_tables, outbox, servers, timers
from data.day_tables import POST_TIMER, TABLE_MESSAGE, TABLE_TIMER, DayTable
from data.outbox import Message, State
from data.rankings import membership
from data.servers import Server

EARLIEST_POST = calendar.GRACE.seconds // 60
"""A post comes at least this many minutes after midnight, when yesterday's last games have closed."""
RECENT = 5
"""After a change, this many of a server's latest tables are edited at once."""


def post_minute(server: Server) -> int:
    return max(server.post_minute, EARLIEST_POST)


async def next_post(session: Session, server: Server, now: datetime) -> datetime | None:
    """The time of a server's next daily post. Until today has its table, that is today's time, even if it is past."""
    if not (server.shows_table and server.post_channel_id):
        return None
    today = calendar.today_in(server, now)
    day = today + 1 if await day_tables.get(session, server.id, today) else today
    return calendar.at(day, server.zone, post_minute(server))


def never_arrived(message: Message | None) -> bool:
    """Whether Discord refused a message, or took it away with its channel."""
    return bool(message and message.message_id is None and message.state in (State.FORBIDDEN, State.CHANNEL_GONE))


async def latest(session: Session, server_id: int) -> Message | None:
    """The message of the server's latest table."""
    found = await day_tables.latest(session, server_id, 1)
    return await outbox.get(session, found[0].key) if found else None


async def add(session: Session, table: DayTable) -> None:
    """Have a table posted, in place of any that its day had. An old table is kept only if it can be edited."""
    await outbox.discard(session, table.key)
    await day_tables.put(session, table)
    timers.wake(session, TABLE_TIMER.of(table.server_id, table.day))
    for old in (await day_tables.latest(session, table.server_id, RECENT + 1))[RECENT:]:
        message = await outbox.get(session, old.key)
        if message is None or message.state not in (State.POSTED, State.FORBIDDEN) or never_arrived(message):
            await day_tables.remove(session, old)


async def refresh(session: Session, server_id: int) -> None:
    """Bring a server's recent tables up to date, after a change that any of them may show."""
    for table in await day_tables.latest(session, server_id, RECENT):
        timers.wake(session, TABLE_TIMER.of(server_id, table.day))


async def outdate(session: Session, server_ids: Iterable[int], user_id: int, day: int) -> None:
    """A player has begun or ended a daily in these servers. The next day's table shows it too, as its recap."""
    # The servers are sorted, so that two players' transactions never wait for each other's rows.
    for server_id in sorted(server_ids):
        if not await membership.is_hidden(session, server_id, user_id):
            for shown_on in (day, day + 1):
                await outbox.outdate(session, TABLE_MESSAGE.of(server_id, shown_on))


async def resume_post(session: Session, actor: Actor) -> None:
    """Resume the server's paused daily post, because someone who may write there is playing."""
    if actor.server_id and actor.may_write and not actor.guest and await servers.resume_post(session, actor.server_id):
        timers.wake(session, POST_TIMER.of(actor.server_id))


async def _speak(session: Session, server: Server, actor: Actor) -> None:
    """Have the server's tables and titles use the actor's language. An admin's choice still comes first."""
    if server.locale != actor.language:
        await servers.put(session, replace(server, locale=actor.language))


async def post_when_daily_opens(session: Session, actor: Actor, day: int, now: datetime) -> None:
    """Opening the daily puts up its table, or resumes a paused post. The transaction locks the actor's server."""
    if actor.server_id is None or actor.guest:
        return
    server = await servers.get(session, actor.server_id)
    if not server.shows_table or day != calendar.today_in(server, now):
        return
    if server.post_channel_id:
        if server.locale is None:
            await _speak(session, server, actor)
        await resume_post(session, actor)
    elif actor.in_the_open() and allows_public(server, actor):
        table = DayTable(server.id, day, actor.channel_id)
        wanted = not await day_tables.get(session, server.id, day) or never_arrived(
            await outbox.get(session, table.key)
        )
        # A hidden player causes no table. It would be empty, and so give away that they play.
        if wanted and not await membership.is_hidden(session, server.id, actor.user_id):
            await _speak(session, server, actor)
            await add(session, table)


async def skip_lost_posts(session: Session, lost: LostTime) -> None:
    """After a restore, a daily post that fell due in the lost time is not sent again."""
    for server in await servers.with_post_due(session, lost.until):
        due = await next_post(session, server, lost.until)
        if server.post_channel_id and due and due <= lost.until:
            table = DayTable(server.id, calendar.today_in(server, lost.until), server.post_channel_id)
            await day_tables.put(session, table)
            await outbox.expect(session, table.key, table.channel_id)
