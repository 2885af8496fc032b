"""Time zones as people type them: a city, a country, a time's name or abbreviation, or an offset."""

import re
from collections import Counter
from datetime import datetime, timedelta
from functools import lru_cache
from zoneinfo import ZoneInfo

from bot.core.typed.reading import Reading, folded, misspelt, offered, unaccented
from bot.core.typed.zone_names import PLACES, UTC, native_names, one_per_clock, zone_names

_OFFSET = re.compile(r"(etc/)?(?:utc|gmt)?([+\-−–])([0-9]{1,2})(?::?([0-5][0-9])|[.,](5|75)|\.(00|30|45))?h?")
_FLAG_LETTERS = {0x1F1E6 + n: ord("a") + n for n in range(26)}
_MOST_WORDS = 12
_LIKENESS = 0.88


def zone_label(zone: str, now: datetime) -> str:
    """A zone with the time there, which `read_zone` reads back."""
    return f"{zone.replace('_', ' ')} · {now.astimezone(ZoneInfo(zone)):%H:%M}"


def is_zone(name: str) -> bool:
    return name in zone_names().order


def common_zones() -> tuple[str, ...]:
    """The best known zone for each of the best known clocks."""
    return one_per_clock((UTC, *PLACES))


def find_zones(text: str, now: datetime) -> list[str]:
    """The zones to suggest for some text, the likeliest first. With no text, the best known."""
    reading = read_zone(text, now)
    return list(reading.meanings[:1] if reading.sure else reading.meanings) if text.strip() else [UTC, *PLACES]


def read_zone(text: str, now: datetime) -> Reading[str]:
    text = unaccented(text.partition("·")[0]).translate(_FLAG_LETTERS)
    if offset := _OFFSET.fullmatch("".join(text.split())):
        return _at_offset(offset, now)
    typed = " ".join(folded(text).split()[:_MOST_WORDS])
    if not typed:
        return Reading()
    for name in _wordings(typed):
        if (reading := _named(name)).meanings:
            return reading
    # Names in other languages take a while to load, so they wait until they are needed.
    return offered(_likely(typed) or _mentioned(typed) or _native(typed) or _misspelt(typed))


@lru_cache(maxsize=1)
def _offsets(now: datetime) -> dict[str, timedelta | None]:
    return {zone: now.astimezone(ZoneInfo(zone)).utcoffset() for zone in zone_names().main}


def _at_offset(offset: re.Match[str], now: datetime) -> Reading[str]:
    """An offset does not say whether there is summer time, so its zones are offered."""
    posix, sign, hours, minutes, fraction, dotted = offset.groups()
    ahead = timedelta(hours=float(f"{hours}.{fraction or 0}"), minutes=int(minutes or dotted or 0))
    # In tzdata's own `Etc/GMT+5`, plus means west.
    if (sign == "+") == bool(posix):
        ahead = -ahead
    # Clocks change on a quarter of an hour.
    offsets = _offsets(now.replace(minute=now.minute // 15 * 15, second=0, microsecond=0))
    return offered(zone for zone in offsets if offsets[zone] == ahead)


def _wordings(typed: str) -> tuple[str, ...]:
    """As typed, then `Eastern time zone` as `Eastern time`, and `the Netherlands` or `London time` as the place."""
    time = re.sub(r" (time ?)?zone$", " time", typed)
    place = re.sub(r"^the | (time|tijd|tijdzone)$", "", time)
    return typed, time, place, re.sub(r"^st ", "saint ", place), re.sub(r"^saint ", "st ", place)


def _named(name: str) -> Reading[str]:
    known = zone_names()
    if name in known.ids:
        return Reading(known.ids[name], sure=True)
    if name not in known.names:
        return Reading()
    zones = tuple(dict.fromkeys(known.names[name] + known.codes.get(name, ())))
    return Reading(zones, sure=len(one_per_clock(zones)) == 1)


def _likely(typed: str) -> list[str]:
    """By a code or a hint, then by the start of a name, then by the start of a later word."""
    known = zone_names()
    starting, inside = set[str](), set[str]()
    word = f" {typed}"
    for table in (known.names, known.hints, known.ids):
        for name, zones in table.items():
            if name.startswith(typed):
                # An ID such as `Etc/UTC` or initials such as `BRT` are nothing that one is halfway through typing.
                if table is known.names or (len(name) > 4 and zones != (UTC,)):
                    starting.update(zones)
            elif word in name:
                inside.update(zones)
    whole = known.likeliest_first({*known.codes.get(typed, ()), *known.hints.get(typed, ())})
    return [*whole, *known.likeliest_first(starting), *known.likeliest_first(inside)]


def _mentioned(typed: str) -> list[str]:
    """By names among other words, as in `Perth, Australia` or `New York City`. Most mentions go first."""
    known, parts = zone_names(), [part for part in typed.split() if part not in ("utc", "gmt")]
    mentions = Counter[str]()
    for start in range(len(parts)):
        for end in range(start + 1, len(parts) + 1):
            name = " ".join(parts[start:end])
            if len(name) > 2 and (zones := known.names.get(name) or (len(name) > 5 and known.hints.get(name))):
                mentions.update(dict.fromkeys(zones, end - start))
    found = sorted(known.likeliest_first(mentions), key=lambda zone: -mentions[zone])
    # A mention may mislead, as in `New Jersey`, so the common zones follow.
    return [*found, *common_zones()] if found else []


def _native(typed: str) -> list[str]:
    names = native_names()
    begun = {zone for name, zones in names.items() if name.startswith(typed) for zone in zones}
    return [*names.get(typed, ()), *zone_names().likeliest_first(begun)]


def _misspelt(typed: str) -> list[str]:
    names = zone_names().names
    return [zone for name in misspelt(typed, names, _LIKENESS) for zone in names[name]]
