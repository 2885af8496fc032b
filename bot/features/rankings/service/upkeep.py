"""Protects streaks from what their players could not help: downtime, or a restore."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import chain

from bot.core import calendar
from bot.core.restores import LostTime
from bot.core.services import Service
from data import EVERYTHING, Session, facts
from data.rankings import excused, participants, streaks
from data.rankings.excused import Cause

LEAST_DOWNTIME = timedelta(hours=6)
# The bot notes once an hour that it is up, so only a clearly longer silence is an outage.
_LEAST_OUTAGE = timedelta(hours=2)
_LONGEST_DAY = timedelta(hours=25)
_LAST_HEARTBEAT = "last heartbeat"
"""The name of a fact that lists times: the start and the end of each recent outage, and then the last heartbeat."""
# These names have their signs reversed: the first zone is 14 hours ahead of UTC.
_WHOLE_HOUR_ZONES = [f"Etc/GMT{hours:+d}" for hours in range(-14, 13)]
_RECHECKED_AT_ONCE = 25

Outages = Sequence[tuple[datetime, datetime]]
"""The start and the end of each outage, oldest first."""


def _time_down(outages: Outages, start: datetime, end: datetime) -> timedelta:
    """For how long in all the bot was down between two moments."""
    return sum((max(min(until, end) - max(since, start), timedelta()) for since, until in outages), timedelta())


def _days_between(since: datetime, until: datetime) -> range:
    """The dailies that were open somewhere at some time between two moments."""
    return range(calendar.sealed_days(since).start, calendar.sealed_days(until).stop)


def _was_down(outages: Outages, day: int) -> bool:
    """Whether the bot was down for long enough on a day, in any time zone."""
    bounds = ((calendar.at(day, zone), calendar.at(day + 1, zone)) for zone in _WHOLE_HOUR_ZONES)
    return any(_time_down(outages, start, end) >= LEAST_DOWNTIME for start, end in bounds)


async def _recheck_all(session: Session, since: datetime) -> None:
    """Have everyone's streak reckoned again, because the excused days from this time on have changed."""
    await streaks.forget_from(session, calendar.sealed_days(since).start)
    await participants.recheck(session, since)


async def excuse_lost_time(session: Session, lost: LostTime) -> None:
    """Nobody can tell who played in the time that a restore has lost, so its days are excused for everyone."""
    await excused.add(session, _days_between(lost.since, lost.until), Cause.RESTORE)
    await _recheck_all(session, lost.since)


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
            if days := [day for day in _days_between(last, now) if _was_down(outages, day)]:
                async with self.database.transaction(EVERYTHING) as session:
                    await excused.add(session, days, Cause.DOWNTIME)
                    await _recheck_all(session, last)
        elif last - now >= LEAST_DOWNTIME:
            # A clock that was ahead has made days that are still to come look like downtime.
            async with self.database.transaction(EVERYTHING) as session:
                await excused.forget_after(session, calendar.sealed_days(now)[-1])
                await _recheck_all(session, now)
        to_note = " ".join(at.isoformat() for at in chain(*outages, [now]))
        await facts.put(self.database.writes, _LAST_HEARTBEAT, to_note)
