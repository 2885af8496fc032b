"""Time zones as people type them: a city, a state, a country, a time's name or abbreviation, or an offset."""

import asyncio
import re
from collections import Counter
from datetime import datetime, timedelta, timezone, tzinfo
from threading import Lock
from zoneinfo import ZoneInfo

from bot.core.typed.reading import MAX_LENGTH, Reading, folded, misspelt, offered, unaccented
from bot.core.typed.zone_names import BEST_KNOWN, UTC, ZoneNames, one_per_clock, zone_names

_OFFSET = re.compile(r"(etc/)?(?:utc|gmt)?([+\-−–])([0-9]{1,2})(?::?([0-5][0-9])|[.,](5|75)|\.(00|30|45))?h?")
_FLAG_LETTERS = {0x1F1E6 + n: ord("a") + n for n in range(26)}
_LIKENESS = 0.88
# Without this lock, each key that is typed while the names load would load them again.
_LOADING = Lock()


def zone_label(zone: str, now: datetime) -> str:
    """A zone with the time there, which `read_zone` reads back."""
    return f"{zone.replace('_', ' ')} · {now.astimezone(ZoneInfo(zone)):%H:%M}"


def common_zones() -> tuple[str, ...]:
    """One well-known zone for each of the most widely used times."""
    return one_per_clock(BEST_KNOWN)


async def find_zones(text: str, now: datetime, language: str) -> list[str]:
    """The zones to suggest for some text, the likeliest first. With no text, the best known."""
    reading = await read_zone(text, now, language)
    return list(reading.meanings[:1] if reading.sure else reading.meanings) if text.strip() else list(BEST_KNOWN)


async def read_zone(text: str, now: datetime, language: str) -> Reading[str]:
    """The zones that a text could mean, in the player's language or in English."""
    return await asyncio.to_thread(_read, text, now, language) if len(text) <= MAX_LENGTH else Reading()


async def named_clocks(text: str, language: str) -> list[tzinfo]:
    """The zones that have exactly this name, one for each clock, or the fixed offset that the text is."""
    if offset := _OFFSET.fullmatch("".join(unaccented(text).split())):
        return [timezone(ahead)] if abs(ahead := _ahead(offset)) < timedelta(days=1) else []
    known = await asyncio.to_thread(_known, language)
    found = (known.ids.get(name) or known.names.get(name) for name in _wordings(folded(text)))
    return [ZoneInfo(zone) for zone in one_per_clock(next(filter(None, found), ()))]


def _known(language: str) -> ZoneNames:
    with _LOADING:
        return zone_names(language)


def _read(text: str, now: datetime, language: str) -> Reading[str]:
    known = _known(language)
    text = unaccented(text.partition("·")[0]).translate(_FLAG_LETTERS)
    if offset := _OFFSET.fullmatch("".join(text.split())):
        # These zones are only offered, since an offset says nothing of summer time.
        return offered(zone for zone in known.main if now.astimezone(ZoneInfo(zone)).utcoffset() == _ahead(offset))
    if not (typed := folded(text)):
        return Reading()
    for name in _wordings(typed):
        if (reading := _named(name, known)).meanings:
            return reading
    likely = _likely(typed, known) or _mentioned(typed, known)
    return offered(likely or (zone for name in misspelt(typed, known.names, _LIKENESS) for zone in known.names[name]))


def _ahead(offset: re.Match[str]) -> timedelta:
    """How far a typed offset is ahead of UTC."""
    posix, sign, hours, minutes, fraction, dotted = offset.groups()
    ahead = timedelta(hours=float(f"{hours}.{fraction or 0}"), minutes=int(minutes or dotted or 0))
    # In tzdata's own `Etc/GMT+5`, plus means west.
    return -ahead if (sign == "+") == bool(posix) else ahead


def _wordings(typed: str) -> tuple[str, ...]:
    """The names to try: as typed, `Eastern time zone` as `Eastern time`, and `London time` as `London`."""
    time = re.sub(r" (time ?)?zone$", " time", typed)
    place = re.sub(r"^the | time$", "", time)
    return typed, time, place, re.sub(r"^st ", "saint ", place), re.sub(r"^saint ", "st ", place)


def _named(name: str, known: ZoneNames) -> Reading[str]:
    zones = known.ids.get(name) or (known.names[name] + known.codes.get(name, ()) if name in known.names else ())
    return Reading(tuple(dict.fromkeys(zones)), sure=len(one_per_clock(zones)) == 1)


def _likely(typed: str, known: ZoneNames) -> list[str]:
    """Match the text to zones: first as a code or a hint, then as a name's start, then as a later word's start."""
    starting, inside = set[str](), set[str]()
    for table in (known.names, known.hints, known.ids):
        for name, zones in table.items():
            if name.startswith(typed):
                # An ID such as `Etc/UTC` or initials such as `BRT` are nothing that one is halfway through typing.
                if table is known.names or (len(name) > 4 and zones != (UTC,)):
                    starting.update(zones)
            elif f" {typed}" in name:
                inside.update(zones)
    whole = known.likeliest_first({*known.codes.get(typed, ()), *known.hints.get(typed, ())})
    return [*whole, *known.likeliest_first(starting), *known.likeliest_first(inside)]


def _mentioned(typed: str, known: ZoneNames) -> list[str]:
    """The zones named among other words, as in `Perth, Australia` or `New York City`, the most mentioned first."""
    parts = [part for part in typed.split() if part not in ("utc", "gmt")]
    mentions = Counter[str]()
    for start in range(len(parts)):
        for end in range(start + 1, len(parts) + 1):
            name = " ".join(parts[start:end])
            if len(name) > 2 and (zones := known.names.get(name) or (len(name) > 5 and known.hints.get(name))):
                mentions.update(dict.fromkeys(zones, end - start))
    found = sorted(known.likeliest_first(mentions), key=lambda zone: -mentions[zone])
    # A mention may mislead, as in `Paris, Texas`, so the common zones follow.
    return [*found, *common_zones()] if found else []
