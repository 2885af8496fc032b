"""Days by their dailies' numbers, and the weeks, months and seasons that rankings cover."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from enum import StrEnum
from typing import Self
from zoneinfo import ZoneInfo

FIRST_DATE = date(2026, 1, 1)
WEEK_SHIFT = FIRST_DATE.weekday() - 1
"""`(day + WEEK_SHIFT) // 7` numbers the weeks from 0, and each starts on a Monday."""


def day_of(when: date) -> int:
    return (when - FIRST_DATE).days + 1


def date_of(day: int) -> date:
    return FIRST_DATE + timedelta(days=day - 1)


def today(now: datetime, zone: str) -> int:
    return day_of(now.astimezone(ZoneInfo(zone)).date())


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
    """One day, week, month or season, or all time. Its number is one more than that of the one before."""

    period: Period
    number: int = 0

    @classmethod
    def around(cls, period: Period, day: int) -> Self:
        """The one that holds a day. Seasons differ by server: see `data.seasons`."""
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
