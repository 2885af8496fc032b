"""When daily posts fall due. It is all in the database, so downtime loses none."""

from dataclasses import dataclass, replace
from datetime import datetime

from bot.services import calendar
from bot.services.actor import Clock
from bot.services.standings import Standings
from data import Database, rankings, servers
from data.rankings import Page
from data.servers import PostFault, Server

_PODIUM_ROWS = 10
_GRACE_MINUTES = calendar.GRACE.seconds // 60


@dataclass(frozen=True, slots=True)
class Post:
    server: Server
    day: int
    """The day whose post this is. It tells of the day before."""
    today: int
    results: Page
    streak: int


def _post_time(server: Server, day: int) -> datetime:
    """Not before yesterday's last games have closed, so that the podium is final."""
    return calendar.at(day, server.zone, max(server.post_minute, _GRACE_MINUTES))


def _latest_day(server: Server, now: datetime) -> int:
    today = calendar.today(now, server.zone)
    return today if _post_time(server, today) <= now else today - 1


def rescheduled(server: Server, now: datetime) -> Server:
    """With its next post due. No day is posted twice, however the zone and the time are moved."""
    if server.post_channel_id is None:
        return replace(server, post_due_at=None)
    day = max(_latest_day(server, now), server.posted_day or 0) + 1
    return replace(server, post_due_at=_post_time(server, day))


@dataclass(frozen=True)
class Schedule:
    database: Database
    clock: Clock
    standings: Standings

    async def next_due(self) -> datetime | None:
        server = await servers.next_to_post(self.database.reads)
        return server.post_due_at if server else None

    async def claim_post(self) -> Post | None:
        """The next post that is due. It is marked as sent before it is, so that no crash can send it twice."""
        now = self.clock()
        while (server := await servers.next_to_post(self.database.reads)) and server.post_due_at:
            if server.post_due_at > now:
                break
            day = _latest_day(server, now)
            results = await self.standings.of_daily(server.id, day - 1, _PODIUM_ROWS)
            streak = await rankings.server_streak(self.database.reports, server.id, day - 1)
            async with self.database.transaction(server.id) as session:
                if await servers.get(session, server.id) == server:
                    claimed = replace(server, posted_day=day, post_fault=PostFault.UNCONFIRMED)
                    await servers.put(session, rescheduled(claimed, now))
                    return Post(server, day, calendar.today(now, server.zone), results, streak)
        return None

    async def report_post(self, post: Post, fault: PostFault | None, *, retry_at: datetime | None = None) -> None:
        """Record how a claimed post went. `retry_at` is only for one that certainly did not reach Discord."""
        async with self.database.transaction(post.server.id) as session:
            server = await servers.get(session, post.server.id)
            if server.post_channel_id != post.server.post_channel_id:
                return
            server = replace(server, post_fault=fault)
            if retry_at:
                server = replace(server, posted_day=post.server.posted_day, post_due_at=retry_at)
            if fault is PostFault.CHANNEL_GONE:
                server = replace(server, post_due_at=None)
            await servers.put(session, server)
