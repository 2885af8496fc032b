"""Changing a server's time zone, and ending its season, without costing anyone a result.

Each change runs in a transaction that locks the server, and returns the settings for the caller to store.
"""

from dataclasses import replace
from datetime import datetime

from bot.core import calendar
from data import Session, champions, day_tables
from data.periods import Period, Span
from data.rankings import entries, seasons, zone_changes
from data.rankings.seasons import Season
from data.servers import Server


async def in_zone(session: Session, server: Server, zone: str, now: datetime) -> Server:
    """The server's settings as they would be in another zone. Its date never goes back from a day that is in use."""
    today = calendar.today_in(server, now)
    played = await entries.latest_day(session, server.id)
    season = await seasons.get(session, server.id, server.season)
    posted = [table.day for table in await day_tables.latest(session, server.id, 1)]
    in_use = max(played or 0, *posted, season.first_day if season else 0)
    month = Span.around(Period.MONTH, today)
    if await champions.title(session, server.id, month.before):
        # A month that has its champions does not open again.
        in_use = max(in_use, month.days[0])
    return replace(server, zone=zone, least_day=min(today, in_use))


async def change_zone(session: Session, server: Server, zone: str, now: datetime) -> Server:
    """Move a server to another zone. The days that an eastward move cuts short are excused."""
    if zone == server.zone:
        return server
    today, changed = calendar.today_in(server, now), await in_zone(session, server, zone, now)
    eastward = calendar.closes(today, zone) < calendar.closes(today, server.zone)
    shortened = range(today, calendar.today_in(changed, now) + 1) if eastward else ()
    await zone_changes.move_server(session, server, now, shortened)
    for day in calendar.open_days(server, now):
        await entries.postpone(session, server.id, day, now, calendar.closes(day, zone))
    return changed


async def next_season_day(session: Session, server: Server, now: datetime) -> int:
    """The daily with which a new season would start: the first that nobody here has opened."""
    today = calendar.today_in(server, now)
    season = await seasons.get(session, server.id, server.season)
    opened = await entries.latest_daily(session, server.id, calendar.sealed_days(now)[-1])
    return max(today, opened + 1, season.first_day if season else 0)


async def end_season(session: Session, server: Server, now: datetime) -> Server:
    await seasons.add(session, server.id, Season(server.season + 1, now, await next_season_day(session, server, now)))
    return replace(server, season=server.season + 1)
