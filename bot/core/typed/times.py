"""Times of day and coming moments as people type them, in the player's language or in English."""

import re
from datetime import UTC, datetime, time, timedelta, tzinfo
from zoneinfo import ZoneInfo

from bot.core.typed.dates import Terms, named_day, on_weekday, read_date
from bot.core.typed.durations import read_from_now
from bot.core.typed.reading import MAX_LENGTH, Reading, exact_if_one, offered
from bot.core.typed.vocabulary import read_terms
from bot.core.typed.zones import named_clocks
from data.periods import date_of, day_of

# The first of the twelve hours that a clock's 1 to 12 stand for, in each part of the day.
_FIRST_HOUR = {"am": 0, "pm": 12, "morning": 0, "afternoon": 12, "evening": 13, "night": 18}
# The first of these that is found tells the hour from the numbers of a date.
_CLOCKS = (
    r"(?<!\S)(\d\d?)(?::| oclock )([0-5]\d)(?::00)?(?!\S| month| th)",
    r"^(?:at )?(\d\d?)()(?= oclock| am| pm)",
    r"(?<!\S)(\d\d?)([0-5]\d)?(?!\S| th|.* \d)",
)
# A time after a date such as `2027-01-08` is by the 24-hour clock.
_ISO_TIME = re.compile(r"\d{4} \d\d \d\d \d\d:")
# Only after such a date does a dash begin an offset. `9:00-10:00` is from nine to ten.
_ISO_DATE, _DASHES = re.compile(r"\s*\d{4}-"), ("-", "−", "–")
_TIMESTAMP = re.compile(r"<t:([0-9]{1,11})(?::[a-zA-Z])?>")
# Where a zone's name or offset may begin.
_GAP = re.compile(r"\s+|(?<=\d)(?=[^\W\d]|[-+])")


def _clock(text: str, last_hour: int = 23) -> tuple[Reading[int], Terms] | None:
    """The minutes after midnight that the terms may mean, by the 24-hour clock first, and the other terms."""
    text = re.sub(r"(?<!\S)(12 )?(oclock )?noon", "12 pm", text)
    text = re.sub(r"(?<!\S)(12 |0 )?(oclock )?midnight", "12 night", text)
    found = next(filter(None, (re.search(clock, text) for clock in _CLOCKS)), None)
    rest = found and Terms.sorted_from(text[: found.start()] + " " + text[found.end() :])
    if not found or not rest or int(found[1]) > last_hour:
        return None
    hour, minute = int(found[1]), int(found[2] or 0)
    if parts := rest.cues & _FIRST_HOUR.keys():
        hours = {(_FIRST_HOUR[part] + (hour - _FIRST_HOUR[part]) % 12) % 24 for part in parts}
        # `12 in the morning` is noon to some people and midnight to others.
        on_the_dial = 1 <= hour <= (11 if parts & {"morning", "evening"} else 12)
        fits = len(hours) == 1 and (on_the_dial or (hour in hours and not parts & {"am", "pm"}))
        return (exact_if_one([hours.pop() * 60 + minute]), rest) if fits else None
    hours = {hour} if hour >= 12 or found[1].startswith("0") else {hour, (hour + 12) % 24}
    is_a_time = found.re.pattern == _CLOCKS[0] or re.search(r"\bat\b|oclock", text)
    minutes = tuple(each * 60 + minute for each in sorted(hours, key=lambda each: each != hour))
    return Reading(minutes, sure=len(hours) == 1 and bool(is_a_time)), rest


def _minute(text: str) -> Reading[int]:
    match _clock(text):
        case minutes, Terms([], values, cues) if not values and cues <= {"at", "oclock", *_FIRST_HOUR}:
            return exact_if_one(minutes.meanings[:1])
    return Reading()


def read_minute(text: str, language: str) -> int | None:
    """Minutes after midnight, from `9`, `09.30`, `0930`, `9u30`, `9:30 pm`, `9 in the evening` or `noon`."""
    return read_terms(re.sub(r"(?<=\d) (?=\d\d)", ":", text), language, _minute).exact


def _coming_day(terms: Terms, today: int, first: int, language: str) -> Reading[int]:
    """The day of a start. `first` is the first day on which its time is still to come."""
    weekday = terms.values.get("weekday")
    match terms.numbers if terms.values.keys() <= {"weekday"} else None:
        case [] if "last" in terms.cues and weekday is not None:
            return exact_if_one(on_weekday(range(today - 7, today), weekday))
        case [] if "next" in terms.cues and weekday is not None:
            # `next Friday` is the coming one to some people, and next week's to others.
            next_weeks = today - date_of(today).weekday() + 7 + weekday
            return exact_if_one(on_weekday(range(today + 1, next_weeks + 1), weekday))
        case []:
            return exact_if_one(on_weekday(range(first, first + 7), weekday)[:1])
        case [number] if weekday is not None or "th" in terms.cues:
            dated = [day for day in range(today, today + 62) if date_of(day).day == int(number)][:1]
            return Reading(tuple(dated), sure=bool(on_weekday(dated, weekday)))
    # A date without a year is the nearest one, so that yesterday's is called past and not a year away.
    return named_day(terms, today, today + 182, language)


def _moments(day: int, minute: int, now: datetime) -> list[datetime]:
    """Both moments in UTC that a wall-clock time can mean. They differ only if summer time skips or repeats it."""
    local = datetime.combine(date_of(day), time(), now.tzinfo) + timedelta(minutes=minute)
    return [local.replace(fold=fold).astimezone(UTC) for fold in (0, 1)]


def _start(text: str, now: datetime, language: str) -> Reading[datetime]:
    if elapsed := re.fullmatch(r"(hours|minutes)=(\S+)", text):
        return exact_if_one([now.astimezone(UTC) + timedelta(**{elapsed[1]: int(elapsed[2])})])
    # Japanese counts the hours on past midnight: Friday's `25時` is one o'clock on Saturday.
    if (clock := _clock(text, last_hour=29 if language == "ja" else 24)) is None or "#" in text:
        return Reading()
    (minutes, terms), today = clock, day_of(now.date())
    if _ISO_TIME.match(text):
        minutes = exact_if_one(minutes.meanings[:1])
    has_day, choices = bool(terms.numbers or terms.values), []
    for minute in minutes.meanings:
        first = next(day for day in range(today - 1, today + 2) if max(_moments(day, minute, now)) > now)
        days = _coming_day(terms, today, first, language)
        if has_day and minute < 6 * 60 and terms.cues & {"evening", "night"}:
            # Friday night's small hours are on Saturday, but not to everyone.
            days = offered(day + later for day in days.meanings for later in (1, 0))
        choices += [moment for day in days.meanings for moment in _moments(day, minute, now)]
    return exact_if_one(choices) if minutes.sure and days.sure else offered(choices if has_day else sorted(choices))


def _in_zone(text: str, now: datetime, zone: tzinfo, language: str) -> Reading[datetime]:
    """The moments that a text without a zone's name may mean, on the clocks of `zone`."""
    now = now.astimezone(zone)
    by_clock = read_terms(text, language, lambda terms: _start(terms, now, language))
    from_now = read_from_now(text, now, language)
    # French `20h` is more likely eight in the evening than twenty hours from now.
    first, second = (by_clock, from_now) if by_clock.sure else (from_now, by_clock)
    moments = offered(first.meanings + second.meanings).meanings
    # `14.01` may be a day with no time.
    only_a_day = "." in text and read_date(text, day_of(now.date()), language).meanings
    sure = len(moments) == 1 and (from_now.sure or (by_clock.sure and not only_a_day))
    return Reading(tuple(moment.astimezone(zone) for moment in moments), sure)


async def read_start(text: str, now: datetime, zone: str, language: str) -> Reading[datetime]:
    """A moment, from `friday 20:00`, `in 1h30m`, `8pm London` or Discord's `<t:…>`. It may be past.

    It is in the zone that the text ends with, and otherwise in `zone`.
    """
    if len(text) > MAX_LENGTH:
        return Reading()
    here = ZoneInfo(zone)
    if stamp := _TIMESTAMP.fullmatch(text.strip()):
        return exact_if_one([datetime.fromtimestamp(int(stamp[1]), here)])
    if (reading := _in_zone(text, now, here, language)).sure:
        return reading
    for gap in _GAP.finditer(text):
        when, name = text[: gap.start()], text[gap.end() :]
        if name.startswith(_DASHES) and not _ISO_DATE.match(when):
            continue
        if _in_zone(when, now, here, language).meanings and (clocks := await named_clocks(name, language)):
            readings = [_in_zone(when, now, clock, language) for clock in clocks]
            moments = [moment for each in readings for moment in each.meanings]
            return exact_if_one(moments) if all(each.sure for each in readings) else offered(moments)
    return reading
