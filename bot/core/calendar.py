"""Dailies' numbers, and when each opens, closes and is unsealed."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from data import periods
from data.servers import Server

FIRST_DATE, day_of, date_of, today = periods.FIRST_DATE, periods.day_of, periods.date_of, periods.today
GRACE = timedelta(minutes=30)
# The last midnight on Earth is at 12:00 UTC, and the first 26 hours before it.
_LATEST_ZONE = timedelta(hours=12)
_EARLIEST_ZONE = timedelta(hours=14)


def today_in(server: Server, now: datetime) -> int:
    """A server's date, which waits for a new zone to catch up and so never goes back."""
    return max(server.least_day, today(now, server.zone))


def at(day: int, zone: str, minute: int = 0) -> datetime:
    """A wall-clock time on a day, midnight by default. One that summer time skips comes an hour later."""
    return datetime.combine(date_of(day), time(*divmod(minute, 60)), ZoneInfo(zone)).astimezone(UTC)


def closes(day: int, zone: str) -> datetime:
    return at(day + 1, zone) + GRACE


def open_days(server: Server, now: datetime) -> range:
    """The dailies that can still be finished in a server: today's, and during the grace yesterday's."""
    day = today_in(server, now)
    return range(day - 1 if now < closes(day - 1, server.zone) else day, day + 1)


def unsealed_at(day: int) -> datetime:
    return closes(day, "UTC") + _LATEST_ZONE


def sealed_days(now: datetime) -> range:
    """The dailies that someone, somewhere, can play for a result now."""
    return range(today(now - _LATEST_ZONE - GRACE, "UTC"), today(now + _EARLIEST_ZONE, "UTC") + 1)
