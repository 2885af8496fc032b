"""Days, weeks and months as people type them, in the player's language or in English."""

import re
from contextlib import suppress
from datetime import date
from functools import cache
from typing import NamedTuple, Self

from babel import Locale

from bot.core.typed.reading import MAX_LENGTH, Reading, exact_if_one, offered, unaccented
from bot.core.typed.vocabulary import read_terms
from data.periods import FIRST_DATE, Period, Span, date_of, day_of

_YEAR = re.compile(r"(19|2\d)?\d\d")
_NUMBER_AND_DATE = re.compile(r"[^\d#]*#\s*(\d{1,5})\b\s*([·,:(–-]|\s)(.*\w.*)")


class Terms(NamedTuple):
    """The terms of a typed date by their kind: `22`, `weekday=4` and `last`."""

    numbers: list[str]
    values: dict[str, int]
    cues: set[str]

    @classmethod
    def sorted_from(cls, terms: str) -> Self | None:
        """The sorted terms, or None if they hold a time of day or say a thing twice, as two months do."""
        values = {name: int(value) for name, value in re.findall(r"(\w+)=(\S+)", terms)}
        rest = [term for term in terms.split() if "=" not in term]
        numbers = [term for term in rest if term.isdecimal()]
        sound = ":" not in terms and len(values) == terms.count("=")
        return cls(numbers, values, {*rest} - {*numbers}) if sound else None


def on_weekday(days: range | list[int], weekday: int | None) -> list[int]:
    return [day for day in days if weekday in (None, date_of(day).weekday())]


def _dated(year: str | None, month: str | int, day_of_month: str, latest: int) -> list[int]:
    """The day with this date, if any. With no year, it is the last such day up to `latest`, or else the next."""
    if year and not _YEAR.fullmatch(year):
        return []
    years = [int(f"20{year}"[-4:])] if year else range(FIRST_DATE.year, date_of(latest).year + 1)
    days = []
    for candidate in years:
        with suppress(ValueError, OverflowError):
            days.append(day_of(date(candidate, int(month), int(day_of_month))))
    return [day for day in days if day <= latest][-1:] or days[:1]


@cache
def _order(language: str) -> str:
    """The order in which a language writes a date's year, month and day, by CLDR: `ymd` for Japanese."""
    return "".join(dict.fromkeys(re.findall("[ymd]", Locale.parse(language).date_formats["short"].pattern.lower())))


def _in_own_order(numbers: list[str], month: int | None, latest: int, language: str) -> list[int]:
    """Read a date in the order that the language uses. English has several orders, so it gives no result."""
    fields = [field for field in _order(language) if field != "m" or not month]
    if len(numbers) < len(fields):
        fields.remove("y")
    if language == "en" or len(numbers) != len(fields):
        return []
    given = dict(zip(fields, numbers, strict=True))
    return [day for day in _dated(given.get("y"), month or given["m"], given["d"], latest) if day >= 1]


def _by_numbers(numbers: list[str], month: int | None, latest: int) -> list[int]:
    """The days that a date with a month could be, in any usual order."""
    match month, numbers:
        case None, [digits] if len(digits) == 8:
            cuts = (4, 6) if digits.startswith("20") and digits[4:6] != "20" else (2, 4)
            return _by_numbers([digits[: cuts[0]], digits[cuts[0] : cuts[1]], digits[cuts[1] :]], None, latest)
        case None, [year, number, day] if len(year) == 4:
            return _dated(year, number, day, latest)
        case None, [first, second, *rest] if len(rest) <= 1:
            given = rest[0] if rest else None
            return _dated(given, second, first, latest) + _dated(given, first, second, latest)
        case int(), [year, day] if len(year) == 4:
            return _dated(year, month, day, latest)
        case int(), [day, *rest] if len(rest) <= 1:
            return _dated(rest[0] if rest else None, month, day, latest)
    return []


def named_day(terms: Terms, today: int, latest: int, language: str) -> Reading[int]:
    """The day that a date with a month names, or a count from today. With no year, it is the last up to `latest`."""
    numbers, values, weekday = terms.numbers, terms.values, terms.values.get("weekday")
    if values and not numbers and values.keys() <= {"days", "weeks"}:
        return exact_if_one([today + values.get("days", 0) + 7 * values.get("weeks", 0)])
    if not numbers and values.keys() == {"whole_weeks", "weekday"}:
        return exact_if_one(on_weekday(Span.around(Period.WEEK, today + 7 * values["whole_weeks"]).days, weekday))
    if not values.keys() <= {"month", "weekday"}:
        return Reading()
    month = values.get("month")
    days = on_weekday(_in_own_order(numbers, month, latest, language), weekday) or _by_numbers(numbers, month, latest)
    if all(day < 1 for day in days):
        # `26-03-14` is before the first daily, unless it starts with the year.
        year_first = _dated(numbers[0], numbers[1], numbers[2], latest) if len(numbers) == 3 and not values else []
        return offered([day for day in year_first if 1 <= day <= latest] or days)
    if fitting := on_weekday(days, weekday):
        return exact_if_one(fitting)
    return offered(days + on_weekday(range(max(days[0] - 3, 1), days[0] + 4), weekday))


def _lone_number(number: int, cues: set[str], weekday: int | None, today: int) -> Reading[int]:
    """Read a number as a daily's number or as a day of the month. A `#`, an ordinal or a weekday says which."""
    if "#" in cues and weekday is None:
        return exact_if_one([number])
    dated = [day for day in range(today, max(today - 366, 0), -1) if date_of(day).day == number]
    if weekday is None and "th" not in cues:
        return exact_if_one([number, *dated[:1]])
    if on_weekday(dated[:1], weekday):
        return exact_if_one(dated[:1])
    coming = [day for day in range(today + 1, today + 8) if date_of(day).day == number]
    return offered([*dated[:1], *on_weekday(coming + dated, weekday)[:1]] or [number])


def _day(terms: Terms, today: int, language: str) -> Reading[int]:
    weekday = terms.values.get("weekday")
    match terms.numbers if terms.values.keys() <= {"weekday"} else None:
        case [number] if len(number) <= 5:
            return _lone_number(int(number), terms.cues, weekday, today)
        case [] if weekday is not None:
            return exact_if_one(on_weekday(range(today - 7, today + ("last" not in terms.cues)), weekday))
    return named_day(terms, today, today, language)


def _week_or_month(terms: Terms, today: int) -> list[Span]:
    numbers, values = sorted(terms.numbers, key=len), terms.values
    if not numbers and values.keys() == {"whole_weeks"}:
        return [Span.around(Period.WEEK, today + 7 * values["whole_weeks"])]
    if not numbers and values.keys() == {"months"}:
        return [Span(Period.MONTH, Span.around(Period.MONTH, today).number + values["months"])]
    year = numbers.pop() if numbers and len(numbers[-1]) == 4 else None
    month = values.get("month") or (numbers.pop() if year and numbers else None)
    firsts = _dated(year, month, "1", today) if month and not numbers and values.keys() <= {"month"} else []
    return [Span.around(Period.MONTH, day) for day in firsts]


def _read(text: str, today: int, language: str) -> Reading[Span]:
    terms = Terms.sorted_from(text)
    if terms is None or not terms.cues <= {"#", "th", "last", "at"}:
        return Reading()
    if spans := _week_or_month(terms, today):
        return exact_if_one(spans)
    days = _day(terms, today, language)
    return Reading(tuple(Span(Period.TODAY, day) for day in days.meanings), days.sure)


def read_date(text: str, today: int, language: str) -> Reading[Span]:
    """The days, or the week or month, that a text could mean. They may lie before the first daily or after today's."""
    # Discord may send a suggestion's label: `#73 · Sat 14 March 2026` or `last week · 9–15 March`.
    label = len(text) <= MAX_LENGTH and _NUMBER_AND_DATE.fullmatch(unaccented(text))
    if not label:
        return read_terms(text.partition("·")[0], language, lambda terms: _read(terms, today, language))
    daily, dated = Span(Period.TODAY, int(label[1])), read_date(label[3], today, language).meanings
    return exact_if_one([daily]) if daily in dated or (label[2] == "·" and not dated) else offered([daily, *dated])
