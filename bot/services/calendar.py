"""Dailies' numbers, and when each opens, closes and is unsealed."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

FIRST_DATE = date(2026, 1, 1)
GRACE = timedelta(minutes=30)
# The last midnight on Earth is at 12:00 UTC, and the first 26 hours before it.
_LATEST_ZONE = timedelta(hours=12)
_EARLIEST_ZONE = timedelta(hours=14)


def day_of(when: date) -> int:
    return (when - FIRST_DATE).days + 1


def date_of(day: int) -> date:
    return FIRST_DATE + timedelta(days=day - 1)


def today(now: datetime, zone: str) -> int:
    return day_of(now.astimezone(ZoneInfo(zone)).date())


def at(day: int, zone: str, minute: int = 0) -> datetime:
    """A wall-clock time on a day, midnight by default. One that summer time skips comes an hour later."""
    return datetime.combine(date_of(day), time(*divmod(minute, 60)), ZoneInfo(zone)).astimezone(UTC)


def closes(day: int, zone: str) -> datetime:
    return at(day + 1, zone) + GRACE


def unsealed_at(day: int) -> datetime:
    return closes(day, "UTC") + _LATEST_ZONE


def sealed_days(now: datetime) -> range:
    """The dailies that someone, somewhere, can play for a result now."""
    return range(today(now - _LATEST_ZONE - GRACE, "UTC"), today(now + _EARLIEST_ZONE, "UTC") + 1)
