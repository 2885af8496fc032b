"""Days by their dailies' numbers, when each opens and closes, and the periods that rankings cover."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from enum import StrEnum
from typing import Self
from zoneinfo import ZoneInfo

FIRST_DATE = date(2026, 1, 1)
WEEK_SHIFT = FIRST_DATE.weekday() - 1
"""`(day + WEEK_SHIFT) // 7` numbers the weeks from 0, and each starts on a Monday."""
GRACE = timedelta(minutes=30)
"""How long after midnight a daily that was begun can still be finished."""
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
    """A wall-clock time on a day, midnight by default. A time that summer time skips comes an hour later."""
    return datetime.combine(date_of(day), time(*divmod(minute, 60)), ZoneInfo(zone)).astimezone(UTC)


def closes(day: int, zone: str) -> datetime:
    return at(day + 1, zone) + GRACE


def unsealed_at(day: int) -> datetime:
    return closes(day, "UTC") + _LATEST_ZONE


def sealed_days(now: datetime) -> range:
    """The dailies that someone, somewhere, can play for a result now."""
    return range(today(now - _LATEST_ZONE - GRACE, "UTC"), today(now + _EARLIEST_ZONE, "UTC") + 1)


class Period(StrEnum):
    TODAY = "today"
    WEEK = "week"
    MONTH = "month"
    SEASON = "season"
    ALL = "all"


def _first_of_month(number: int) -> int:
    years, month = divmod(number, 12)
    return day_of(date(FIRST_DATE.year + years, month + 1, 1))


@dataclass(frozen=True, slots=True)
class Span:
    """One day, week, month or season, or all time. Spans of one period are numbered in order."""

    period: Period
    number: int = 0

    @classmethod
    def around(cls, period: Period, day: int) -> Self:
        """The span that holds a day. Seasons differ by server: see `data.rankings.seasons`."""
        when = date_of(day)
        numbers = {
            Period.TODAY: day,
            Period.WEEK: (day + WEEK_SHIFT) // 7,
            Period.MONTH: (when.year - FIRST_DATE.year) * 12 + when.month - 1,
            Period.ALL: 0,
        }
        return cls(period, numbers[period])

    @property
    def before(self) -> "Span":
        return Span(self.period, self.number - 1)

    @property
    def days(self) -> range:
        match self.period:
            case Period.TODAY:
                return range(self.number, self.number + 1)
            case Period.WEEK:
                return range(7 * self.number - WEEK_SHIFT, 7 * (self.number + 1) - WEEK_SHIFT)
            case Period.MONTH:
                return range(_first_of_month(self.number), _first_of_month(self.number + 1))
        raise ValueError(f"The period {self.period} has no fixed days.")
