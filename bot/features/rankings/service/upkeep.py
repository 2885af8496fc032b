"""Keeps streaks right through what their players had no hand in: downtime, a restore, or a change of zone."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import cache

from bot.core import calendar
from bot.core.restores import LostTime
from bot.core.services import Service
from data import Session, facts, games
from data.rankings import calendars, excused, participants
from data.rankings.calendars import Calendar
from data.rankings.excused import Cause
from data.rankings.participants import TAKES_PART_FOR

LEAST_DOWNTIME = timedelta(hours=6)
_LAST_HEARTBEAT = "last heartbeat"
# These names have their signs reversed: the first zone is 14 hours ahead of UTC.
_FIRST_AND_LAST_ZONES = "Etc/GMT-14", "Etc/GMT+12"
_RECHECKED_AT_ONCE = 25
_EXCUSED_AT_ONCE = 300


def _days_between(since: datetime, until: datetime) -> range:
    """The dailies that were open somewhere at some time between two moments."""
    return range(calendar.sealed_days(since).start, calendar.sealed_days(until).stop)


async def excuse_lost_time(session: Session, lost: LostTime) -> None:
    """Nobody can tell who played in the time that a restore has lost, so its days are excused for everyone."""
    await excused.add(session, _days_between(lost.since, lost.until), Cause.RESTORE)
    await participants.recheck(session, lost.since)


class StreakUpkeep(Service):
    async def recheck(self, venue_id: int = 0) -> None:
        """Copy some of the streaks that are in doubt to the boards again, in one venue or in any."""
        for user_id in await participants.due(self.database.reads, self.clock(), _RECHECKED_AT_ONCE, venue_id):
            async with self.database.transaction(user_id) as session:
                await participants.refresh(session, user_id, self.clock())

    async def note_alive(self) -> None:
        """Note that the bot is up, and excuse the days on which it has been down for long since the last note."""
        now, noted = self.clock(), await facts.get(self.database.reads, _LAST_HEARTBEAT)
        last = datetime.fromisoformat(noted) if noted else now
        if now - last >= LEAST_DOWNTIME:
            await self._excuse_downtime(last, now)
        async with self.database.transaction() as session:
            if last - now >= LEAST_DOWNTIME:
                # A clock that was ahead has made days that are still to come look like downtime.
                await excused.forget_after(session, calendar.sealed_days(now)[-1])
                await participants.recheck(session, now)
            await facts.put(session, _LAST_HEARTBEAT, now.isoformat())

    async def _excuse_downtime(self, since: datetime, until: datetime) -> None:
        """The first and the last day of an outage differ by zone, so they are excused for each player and venue."""
        days = _days_between(since, until)

        @cache
        def down_in(zone: str) -> frozenset[int]:
            lost = {day: min(until, calendar.at(day + 1, zone)) - max(since, calendar.at(day, zone)) for day in days}
            return frozenset(day for day in days if lost[day] >= LEAST_DOWNTIME)

        everywhere = frozenset.intersection(*map(down_in, _FIRST_AND_LAST_ZONES))

        def keys(user_id: int, own: Calendar) -> Iterator[tuple[int, int, int]]:
            yield from ((user_id, 0, day) for day in down_in(own.zone) - everywhere)
            for window in own.windows:
                for day in down_in(window.zone or own.zone) - everywhere:
                    if day <= window.last_day:
                        yield from ((user_id, 0, day), (0, window.venue_id, day))

        user_ids = await games.daily_players(self.database.reports, range(days.start - TAKES_PART_FOR, days.stop))
        for start in range(0, len(user_ids), _EXCUSED_AT_ONCE):
            some = user_ids[start : start + _EXCUSED_AT_ONCE]
            async with self.database.transaction(*some) as session:
                found = await calendars.of_players(session, some)
                await excused.add_each(
                    session, sorted({key for each in found.items() for key in keys(*each)}), Cause.DOWNTIME
                )
        async with self.database.transaction() as session:
            await excused.add(session, everywhere, Cause.DOWNTIME)
            await participants.recheck(session, since)
