"""Dates and times of day as people type them, in any of the bot's languages."""

import re
import unicodedata
from contextlib import suppress
from datetime import date
from functools import cache

from bot.locales import LANGUAGES, words
from bot.services.calendar import FIRST_DATE, date_of, day_of

_FILLER = {"st", "nd", "rd", "th", "e", "de", "ste", "of", "the", "last", "daily", "no", "nr", "afgelopen", "vorige"}


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


@cache
def _names() -> tuple[dict[str, int], dict[str, int], dict[str, int]]:
    """Months and weekdays by their numbers, and words such as `yesterday` by how many days ago they are."""
    months: dict[str, int] = {"sep": 9}
    weekdays: dict[str, int] = {}
    ago: dict[str, int] = {}
    for t in map(words, LANGUAGES):
        for width in ("wide", "abbreviated"):
            months |= {_folded(name).rstrip("."): n for n, name in t.locale.months["format"][width].items()}
            weekdays |= {_folded(name).rstrip("."): n for n, name in t.locale.days["format"][width].items()}
        ago |= {t("tomorrow"): -1, t("today"): 0, t("yesterday"): 1}
    return months, weekdays, ago


def _dated(year: int | None, month: int, day_of_month: int, today: int) -> int | None:
    """With no year, the latest such date that has had a daily, else the first to come."""
    this_year = date_of(today).year
    years = range(FIRST_DATE.year, this_year + 1) if year is None else [year + 2000 if year < 100 else year]
    days = []
    for candidate in years:
        with suppress(ValueError):
            days.append(day_of(date(candidate, month, day_of_month)))
    return max((day for day in days if day <= today), default=min(days, default=None))


def read_days(text: str, today: int) -> list[int]:
    """The dailies that some text could mean: none, one, or two where day and month could be swapped."""
    months, weekdays, ago = _names()
    tokens = [token for token in re.findall(r"[0-9]+|[^\W\d_]+", _folded(text)) if token not in _FILLER]
    digits = [token for token in tokens if token.isascii() and token.isdigit()]
    named = [token for token in tokens if token not in digits]
    if len(digits) == 1 and len(digits[0]) == 8:
        digits = [digits[0][:4], digits[0][4:6], digits[0][6:]]
    if any(len(token) > 4 for token in digits) or re.match(r"\s*-", text):
        return []
    if digits:
        named = [token for token in named if token in months or token not in weekdays]
    numbers = [int(token) for token in digits]
    year_first = bool(digits) and len(digits[0]) == 4
    found: list[int | None] = []
    match named, numbers:
        case [word], [] if word in ago:
            found = [today - ago[word]]
        case [word], [] if word in weekdays:
            found = [today - ((date_of(today).weekday() - weekdays[word]) % 7 or 7)]
        case [], [number]:
            found = [number]
        case [], [year, month, day] if year_first:
            found = [_dated(year, month, day, today)]
        case [], [first, second, *rest] if len(rest) <= 1:
            found = [_dated(rest[0] if rest else None, m, d, today) for d, m in ((first, second), (second, first))]
        case [word], [year, day] if word in months and year_first:
            found = [_dated(year, months[word], day, today)]
        case [word], [day, *rest] if word in months and len(rest) <= 1:
            found = [_dated(rest[0] if rest else None, months[word], day, today)]
    return [day for day in dict.fromkeys(found) if day is not None]


def read_minute(text: str) -> int | None:
    """Minutes after midnight, from `9`, `9:30`, `09.30`, `0930`, `9u30` or `9:30 pm`."""
    match = re.fullmatch(
        r"([0-9]{1,2})(?:[:.hu]?([0-5][0-9]))?(?:([ap])\.?m?\.?|h|u|uur)?", "".join(_folded(text).split())
    )
    if match is None:
        return None
    hour, half = int(match[1]), match[3]
    if half:
        if not 1 <= hour <= 12:
            return None
        hour = hour % 12 + (12 if half == "p" else 0)
    return hour * 60 + int(match[2] or 0) if hour < 24 else None
