"""Times of day and coming moments as people type them, in the player's language or in English."""

import re
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.core.typed.dates import Terms, named_day, on_weekday, read_date
from bot.core.typed.reading import Reading, exact_if_one, offered
from bot.core.typed.vocabulary import read_terms
from data.periods import date_of, day_of

# The first of the twelve hours that a clock's 1 to 12 stand for, in each part of the day.
_FIRST_HOUR = {"am": 0, "pm": 12, "morning": 0, "afternoon": 12, "evening": 13, "night": 18}
# The first of these that is found tells the hour from the numbers of a date.
_CLOCKS = (
    r"(?<!\S)(\d\d?)(?::| oclock )([0-5]\d)(?::00)?(?!\S| month| th)",
    r"^(?:at )?(\d\d?)()(?= oclock| am| pm)",
    r"(?<!\S)(\d\d?)([0-5]\d)?(?!\S| th|.* \d)",
)


def _clock(text: str) -> tuple[Reading[int], Terms] | None:
    """The minutes after midnight that the terms may mean, by the 24-hour clock first, and the other terms."""
    text = re.sub(r"(?<!\S)(12 )?(oclock )?noon", "12 pm", text)
    text = re.sub(r"(?<!\S)(12 |0 )?(oclock )?midnight", "12 night", text)
    found = next(filter(None, (re.search(clock, text) for clock in _CLOCKS)), None)
    rest = found and Terms.sorted_from(text[: found.start()] + " " + text[found.end() :])
    if not found or not rest or int(found[1]) > 23:
        return None
    hour, minute = int(found[1]), int(found[2] or 0)
    if parts := rest.marks & _FIRST_HOUR.keys():
        hours = {(_FIRST_HOUR[part] + (hour - _FIRST_HOUR[part]) % 12) % 24 for part in parts}
        # `12 in the morning` is noon to some people and midnight to others.
        on_the_dial = 1 <= hour <= (11 if parts & {"morning", "evening"} else 12)
        fits = len(hours) == 1 and (on_the_dial or (hour in hours and not parts & {"am", "pm"}))
        return (exact_if_one([hours.pop() * 60 + minute]), rest) if fits else None
    hours = {hour} if hour > 12 or found[1].startswith("0") else {hour, (hour + 12) % 24}
    marked = len(hours) == 1 and re.search(r"\bat\b|oclock", text)
    minutes = tuple(each * 60 + minute for each in sorted(hours, key=lambda each: each != hour))
    return Reading(minutes, sure=found.re.pattern == _CLOCKS[0] or bool(marked)), rest


def _minute(text: str) -> Reading[int]:
    match _clock(text):
        case minutes, Terms([], values, marks) if not values and marks <= {"at", "oclock", *_FIRST_HOUR}:
            return exact_if_one(minutes.meanings[:1])
    return Reading()


def read_minute(text: str, language: str) -> int | None:
    """Minutes after midnight, from `9`, `09.30`, `0930`, `9u30`, `9:30 pm`, `9 in the evening` or `noon`."""
    return read_terms(re.sub(r"(?<=\d) (?=\d\d)", ":", text), language, _minute).exact


def _coming_day(terms: Terms, today: int, first: int) -> Reading[int]:
    """The day of a start. `first` is today, or tomorrow if the time has gone by."""
    weekday = terms.values.get("weekday")
    match terms.numbers if terms.values.keys() <= {"weekday"} else None:
        case [] if "last" in terms.marks and weekday is not None:
            return exact_if_one(on_weekday(range(today - 7, today), weekday))
        case [] if "next" in terms.marks and weekday is not None:
            # `next Friday` is the coming one to some people, and next week's to others.
            next_weeks = today - date_of(today).weekday() + 7 + weekday
            return exact_if_one(on_weekday(range(today + 1, next_weeks + 1), weekday))
        case []:
            return exact_if_one(on_weekday(range(first, first + 7), weekday)[:1])
        case [number] if weekday is not None or "th" in terms.marks:
            dated = [day for day in range(today, today + 62) if date_of(day).day == int(number)][:1]
            return Reading(tuple(dated), sure=bool(on_weekday(dated, weekday)))
    # A date without a year is the nearest one, so that yesterday's is called past and not a year away.
    return named_day(terms, today, today + 182)


def _moments(day: int, minute: int, now: datetime) -> list[datetime]:
    """A wall-clock time in UTC, twice. The two differ in an hour that summer time skips or repeats."""
    local = datetime.combine(date_of(day), time(*divmod(minute, 60)), now.tzinfo)
    return [local.replace(fold=fold).astimezone(UTC) for fold in (0, 1)]


def _start(text: str, now: datetime) -> Reading[datetime]:
    if elapsed := re.fullmatch(r"(hours|minutes)=(\S+)", text):
        return exact_if_one([now.astimezone(UTC) + timedelta(**{elapsed[1]: int(elapsed[2])})])
    if (clock := _clock(text)) is None or "#" in text:
        return Reading()
    (minutes, terms), today = clock, day_of(now.date())
    has_day, choices = bool(terms.numbers or terms.values), []
    for minute in minutes.meanings:
        days = _coming_day(terms, today, today + (max(_moments(today, minute, now)) <= now))
        if has_day and minute < 6 * 60 and terms.marks & {"evening", "night"}:
            # Friday night's small hours are on Saturday, but not to everyone.
            days = offered(day + later for day in days.meanings for later in (1, 0))
        choices.append([moment for day in days.meanings for moment in _moments(day, minute, now)])
    # `8:30` alone is unclear when 20:30 comes sooner.
    if minutes.sure and (has_day or choices[0] == min(choices)):
        return exact_if_one(choices[0]) if days.sure else offered(choices[0])
    return offered(moment for moments in (choices if has_day else sorted(choices)) for moment in moments)


def read_start(text: str, now: datetime, zone: str, language: str) -> Reading[datetime]:
    """A moment in a zone, from `friday 20:00`, `8pm`, `in 2 hours` or `5 jan 19:00`. It may be past."""
    now = now.astimezone(ZoneInfo(zone))
    reading = read_terms(text, language, lambda terms: _start(terms, now))
    # `14.01` may be a day with no time.
    only_a_day = "." in text and read_date(text, day_of(now.date()), language).meanings
    return Reading(tuple(moment.astimezone(now.tzinfo) for moment in reading.meanings), reading.sure and not only_a_day)
