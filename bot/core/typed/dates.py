"""Dates and times of day as people type them, in any of the bot's languages."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from enum import Enum, auto
from functools import cache

from babel.dates import format_timedelta

from bot.core.calendar import FIRST_DATE, date_of, day_of
from bot.core.typed.reading import Reading, folded, misspelt, offered, unaccented
from bot.locales import LANGUAGES, Words, words

_ORDINAL = {"st", "nd", "rd", "th", "e", "ste", "de", "the"}
_NUMBER = {"#", "daily", "foursquare", "no", "nr", "number", "nummer"}
_LAST = {"last", "afgelopen", "vorige"}
_FILLER = {"of", "on", "s", "van", "op", *_ORDINAL, *_NUMBER, *_LAST}
_LIKENESS = 0.8
_MOST_TOKENS = 12


class _Part(Enum):
    MONTH = auto()
    WEEKDAY = auto()
    DAYS_AGO = auto()


@dataclass(frozen=True, slots=True)
class _Word:
    part: _Part
    value: int
    sure: bool = True


def _languages() -> list[Words]:
    return [words(language) for language in LANGUAGES]


@cache
def _vocabulary() -> dict[str, _Word]:
    known: dict[str, _Word] = {}
    for t in _languages():
        for part, names in ((_Part.MONTH, t.locale.months), (_Part.WEEKDAY, t.locale.days)):
            for width in ("wide", "abbreviated"):
                known |= {folded(name): _Word(part, n) for n, name in names["format"][width].items()}
        relative = (t("tomorrow"), t("today"), t("yesterday"), t("day before yesterday"))
        known |= {folded(name): _Word(_Part.DAYS_AGO, n) for n, name in enumerate(relative, -1)}
    return known


def _word(typed: str) -> _Word | None:
    """A word, the start of only one, such as `Thurs`, or else what it may be a misspelling of."""
    known = _vocabulary()
    if typed in known or len(typed) < 3:
        return known.get(typed)
    begun = {word for name, word in known.items() if name.startswith(typed) and " " not in name}
    if len(begun) == 1:
        [word] = begun
        return _Word(word.part, word.value, sure=word.part is not _Part.DAYS_AGO)
    close = [known[name] for name in misspelt(typed, known, _LIKENESS)]
    return _Word(close[0].part, close[0].value, sure=False) if close and not begun else None


def _dated(year: int | None, month: int, day_of_month: int, today: int) -> list[int]:
    """With no year, the latest such date that has had a daily, else the first to come. Empty if there is none."""
    years = range(FIRST_DATE.year, date_of(today).year + 1) if year is None else [year + 2000 if year < 100 else year]
    days = []
    for candidate in years:
        with suppress(ValueError):
            days.append(day_of(date(candidate, month, day_of_month)))
    return [day for day in days if day <= today][-1:] or days[:1]


def _time_ago(tokens: list[str], today: int) -> int | None:
    """`3 days ago` or `a week ago`, which is whatever CLDR would write for that number."""
    tokens = ["1" if token in ("a", "one", "een") else token for token in tokens]
    numbers = [int(token) for token in tokens if token.isdecimal()]
    if len(numbers) != 1 or len(tokens) < 3:
        return None
    for t in _languages():
        for days in (numbers[0], numbers[0] * 7):
            # It takes the largest unit of which there are at least `threshold`.
            written = format_timedelta(timedelta(-days), "day", numbers[0], add_direction=True, locale=t.locale)
            if folded(written).split() == tokens:
                return today - days
    return None


def _by_numbers(numbers: list[int], year_first: bool, month: int | None, today: int) -> list[int]:
    """The days that a date with a month could be."""
    match month, numbers:
        case None, [year, number, day] if year_first:
            return _dated(year, number, day, today)
        case None, [first, second, *rest] if len(rest) <= 1:
            given = rest[0] if rest else None
            return _dated(given, second, first, today) + _dated(given, first, second, today)
        case int(), [year, day] if year_first:
            return _dated(year, month, day, today)
        case int(), [day, *rest] if len(rest) <= 1:
            return _dated(rest[0] if rest else None, month, day, today)
    return []


def _days_of_month(number: int, today: int) -> list[int]:
    """The days with that number, from the latest that has been back through a year."""
    return [day for day in range(today, today - 366, -1) if date_of(day).day == number]


def _on_weekday(days: list[int], weekday: int) -> list[int]:
    return [day for day in days if date_of(day).weekday() == weekday]


def _lone_number(number: int, marks: set[str], weekday: int | None, today: int) -> Reading[int]:
    """A daily's number, unless an ordinal or a weekday makes it a day of the month."""
    dated = _days_of_month(number, today)
    if marks & _NUMBER and weekday is None:
        return Reading((number,), sure=True)
    if weekday is not None:
        if _on_weekday(dated[:1], weekday):
            return Reading((dated[0],), sure=True)
        coming = [day for day in range(today + 1, today + 8) if date_of(day).day == number]
        fitting = _on_weekday([*coming, *(day for day in dated if day >= 1)], weekday)
        return offered([*dated[:1], *fitting[:1]] or [number])
    if marks & _ORDINAL:
        return Reading((dated[0],), sure=True) if dated else offered([number])
    return Reading(tuple(dict.fromkeys([number, *dated[:1]])), sure=True)


def _split_digits(digits: str) -> list[str]:
    """`20260314` or `14032026` as three numbers."""
    year_first = digits.startswith("20") and digits[4:6] != "20"
    return [digits[:4], digits[4:6], digits[6:]] if year_first else [digits[:2], digits[2:4], digits[4:]]


def _read(tokens: list[str], today: int) -> Reading[int]:
    marks = _FILLER.intersection(tokens)
    tokens = [token for token in tokens if token not in marks]
    digits = [token for token in tokens if token.isdecimal()]
    if len(digits) == 1 and len(digits[0]) == 8:
        digits = _split_digits(digits[0])
    elif any(len(token) > 4 for token in digits):
        return Reading()
    elif (ago := _time_ago(tokens, today)) is not None:
        return Reading((ago,), sure=True)
    named = [token for token in tokens if not token.isdecimal()]
    found = [_word(name) for name in ([" ".join(named)] if " ".join(named) in _vocabulary() else named)]
    parts = {word.part: word.value for word in found if word}
    if len(parts) < len(found):
        return Reading()
    reading = _from_parts(parts, digits, marks, today)
    return reading if all(word and word.sure for word in found) else offered(reading.meanings)


def _from_parts(parts: dict[_Part, int], digits: list[str], marks: set[str], today: int) -> Reading[int]:
    month, weekday, numbers = parts.get(_Part.MONTH), parts.get(_Part.WEEKDAY), [int(token) for token in digits]
    if _Part.DAYS_AGO in parts:
        return Reading((today - parts[_Part.DAYS_AGO],), sure=True) if len(parts) == 1 and not digits else Reading()
    if month is None and len(numbers) == 1:
        return _lone_number(numbers[0], marks, weekday, today)
    if month is None and weekday is not None and not numbers:
        latest = today - ((date_of(today).weekday() - weekday) % 7 or 7)
        return offered([latest, today]) if today - latest == 7 and not marks & _LAST else Reading((latest,), sure=True)
    days = list(dict.fromkeys(_by_numbers(numbers, bool(digits) and len(digits[0]) == 4, month, today)))
    if len(numbers) == 3 and all(day < 1 for day in days):
        # `26-03-14` is before the first daily, unless it starts with the year.
        year_first = [day for day in _by_numbers(numbers, True, month, today) if 1 <= day <= today]
        if year_first:
            return offered(year_first)
    if weekday is not None and days:
        if not _on_weekday(days, weekday):
            nearest = _on_weekday(list(range(max(days[0] - 3, 1), days[0] + 4)), weekday) if days[0] <= today else []
            return offered(days + nearest)
        days = _on_weekday(days, weekday)
    return Reading(tuple(days), sure=len(days) == 1)


def read_date(text: str, today: int) -> Reading[int]:
    """The numbers of the dailies that some text could mean. They may lie before the first daily or after today's."""
    text = unaccented(text)
    tokens = re.findall(r"\d+|[^\W\d_]+|#", text)
    if len(tokens) > _MOST_TOKENS or re.match(r"\s*[-+−]", text):
        return Reading()
    # The bot's own label: a number, and after it the date.
    if label := re.fullmatch(r"[^\d#]*#\s*(\d{1,5})\b\s*([·,:(–-]|\s)(.*\w.*)", text):
        number, dated = int(label[1]), read_date(label[3], today).meanings
        if number in dated or (label[2] == "·" and not dated):
            return Reading((number,), sure=True)
        return offered([number, *dated])
    return _read(tokens, today)


# The first of the twelve hours that a clock's 1 to 12 stand for, in each of CLDR's parts of the day.
_FIRST_HOUR = {"am": 0, "pm": 12, "morning": 0, "afternoon": 12, "evening": 13, "night": 18}
_MOMENTS = {"midnight": 0, "noon": 12 * 60}
_TIME = re.compile(r"(?:at|om)?(?:([0-9]{1,2})(?:[:.hu]?([0-5][0-9])(?::00)?)?(?:uur|hrs?|h|u|o.?clock)?)?(\D*)")


@cache
def _day_parts() -> dict[str, str]:
    """From a name without its spaces, such as `savonds`, to CLDR's key for it."""
    known = {"a": "am", "p": "pm", "midday": "noon"}
    for t in _languages():
        for context in ("format", "stand-alone"):
            for key, name in t.locale.day_periods[context]["abbreviated"].items():
                known[folded(name).replace(" ", "")] = key.rstrip("12")
    return known


def read_minute(text: str) -> int | None:
    """Minutes after midnight, from `9`, `09.30`, `0930`, `9u30`, `9:30 pm`, `9 in the evening` or `noon`."""
    match = _TIME.fullmatch("".join(unaccented(text).split()))
    if match is None:
        return None
    part = _day_parts().get(folded(match[3]).replace(" ", ""))
    hour, minute = int(match[1] or 0), int(match[2] or 0)
    if part in _MOMENTS:
        return _MOMENTS[part] if not match[1] or (hour in (12, _MOMENTS[part] // 60) and not minute) else None
    if not match[1] or hour > 23:
        return None
    if part is None:
        return hour * 60 + minute if match[3] in ("", ".") else None
    meant = (_FIRST_HOUR[part] + (hour - _FIRST_HOUR[part]) % 12) % 24
    on_the_clock = 1 <= hour <= 12 or (hour == meant and part not in ("am", "pm"))
    return meant * 60 + minute if on_the_clock else None
