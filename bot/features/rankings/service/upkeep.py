"""Protects streaks from what their players could not help: downtime, a restore, or a change of zone."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from functools import cache
from itertools import chain

from bot.core import calendar
from bot.core.restores import LostTime
from bot.core.services import Service
from data import EVERYTHING, Session, facts, games
from data.rankings import calendars, excused, participants
from data.rankings.calendars import Calendar
from data.rankings.excused import Cause
from data.rankings.participants import TAKES_PART_FOR

LEAST_DOWNTIME = timedelta(hours=6)
# The bot notes once an hour that it is up, so only a clearly longer silence is an outage.
_LEAST_OUTAGE = timedelta(hours=2)
_LONGEST_DAY = timedelta(hours=25)
_LAST_HEARTBEAT = "last heartbeat"
"""The name of a fact that lists times: the start and the end of each recent outage, and then the last heartbeat."""
# These names have their signs reversed: the first zone is 14 hours ahead of UTC.
_WHOLE_HOUR_ZONES = [f"Etc/GMT{hours:+d}" for hours in range(-14, 13)]
_RECHECKED_AT_ONCE = 25
_EXCUSED_AT_ONCE = 300

Outages = Sequence[tuple[datetime, datetime]]
"""The start and the end of each outage, oldest first."""


def _time_down(outages: Outages, start: datetime, end: datetime) -> timedelta:
    """For how long in all the bot was down between two moments."""
    return sum((max(min(until, end) - max(since, start), timedelta()) for since, until in outages), timedelta())


def _days_between(since: datetime, until: datetime) -> range:
    """The dailies that were open somewhere at some time between two moments."""
    return range(calendar.sealed_days(since).start, calendar.sealed_days(until).stop)


async def excuse_lost_time(session: Session, lost: LostTime) -> None:
    """Nobody can tell who played in the time that a restore has lost, so its days are excused for everyone."""
    await excused.add(session, _days_between(lost.since, lost.until), Cause.RESTORE)
    await participants.recheck(session, lost.since)


class StreakUpkeep(Service):
    async def recheck(self, venue_id: int = 0) -> None:
        """Renew some of the rankings' copies of streaks that are marked as out of date, in one venue or in any."""
        for user_id in await participants.due(self.database.reads, self.clock(), _RECHECKED_AT_ONCE, venue_id):
            async with self.database.transaction(user_id) as session:
                await participants.refresh(session, user_id, self.clock())

    async def note_alive(self) -> None:
        """Note that the bot is up. If it has been down since the last note, excuse the days that lost enough time."""
        now, noted = self.clock(), await facts.get(self.database.reads, _LAST_HEARTBEAT)
        *times, last = map(datetime.fromisoformat, noted.split()) if noted else [now]
        outages = [each for each in zip(times[::2], times[1::2], strict=True) if last - _LONGEST_DAY < each[1] <= now]
        if now - last >= _LEAST_OUTAGE:
            outages.append((last, now))
            if _time_down(outages, last - _LONGEST_DAY, now) >= LEAST_DOWNTIME:
                await self._excuse_downtime(outages)
        elif last - now >= LEAST_DOWNTIME:
            # A clock that was ahead has made days that are still to come look like downtime.
            async with self.database.transaction(EVERYTHING) as session:
                await excused.forget_after(session, calendar.sealed_days(now)[-1])
                await participants.recheck(session, now)
        to_note = " ".join(at.isoformat() for at in chain(*outages, [now]))
        await facts.put(self.database.writes, _LAST_HEARTBEAT, to_note)

    async def _excuse_downtime(self, outages: Outages) -> None:
        """Excuse the days of the latest outage. Its first and last differ by zone, and so by player and by venue."""
        since, until = outages[-1]
        days = _days_between(since, until)

        @cache
        def down_in(zone: str) -> frozenset[int]:
            lost = {day: _time_down(outages, calendar.at(day, zone), calendar.at(day + 1, zone)) for day in days}
            return frozenset(day for day in days if lost[day] >= LEAST_DOWNTIME)

        everywhere = frozenset.intersection(*map(down_in, _WHOLE_HOUR_ZONES))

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
        async with self.database.transaction(EVERYTHING) as session:
            await excused.add(session, everywhere, Cause.DOWNTIME)
            await participants.recheck(session, since)
