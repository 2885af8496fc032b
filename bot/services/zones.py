"""Finds time zones by city, country or offset."""

import re
import unicodedata
from datetime import datetime, timedelta
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from bot.locales import LANGUAGES, words

# Large cities that no zone is named after, in countries with several zones or a capital that people skip.
_CITIES = {
    "America/Los_Angeles": "San Francisco, Seattle, San Diego, Las Vegas, Portland",
    "America/Denver": "Salt Lake City",
    "America/Edmonton": "Calgary",
    "America/Chicago": "Houston, Dallas, Austin, Minneapolis",
    "America/New_York": "Boston, Washington, Miami, Atlanta, Philadelphia",
    "America/Toronto": "Montreal, Ottawa",
    "America/Sao_Paulo": "Rio de Janeiro, Brasilia",
    "Europe/London": "Manchester, Edinburgh, Glasgow",
    "Europe/Amsterdam": "Rotterdam, Utrecht, The Hague, Den Haag",
    "Europe/Brussels": "Antwerp, Antwerpen, Ghent, Gent",
    "Europe/Berlin": "Munich, Hamburg, Frankfurt, Cologne",
    "Europe/Madrid": "Barcelona",
    "Europe/Rome": "Milan",
    "Europe/Moscow": "Saint Petersburg",
    "Africa/Johannesburg": "Cape Town",
    "Asia/Kolkata": "Mumbai, New Delhi, Bengaluru, Bangalore, Chennai",
    "Asia/Shanghai": "Beijing, Shenzhen",
    "Asia/Ho_Chi_Minh": "Hanoi",
    "Asia/Tokyo": "Osaka",
    "Australia/Sydney": "Canberra",
    "Pacific/Auckland": "Wellington",
}


def _folded(text: str) -> str:
    letters = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+", letters.casefold()))


@cache
def _names() -> dict[str, list[str]]:
    """What each zone may be called, its city first."""
    names = {"UTC": ["utc", "gmt"]}
    table = files("tzdata").joinpath("zoneinfo/zone.tab").read_text(encoding="utf-8")
    for line in table.splitlines():
        if not line.startswith("#"):
            country, _, zone, *_ = line.split("\t")
            called = [zone.rpartition("/")[2], *_CITIES.get(zone, "").split(", "), zone]
            for locale in (words(language).locale for language in LANGUAGES):
                called += [locale.time_zones.get(zone, {}).get("city", ""), locale.territories.get(country, "")]
            names[zone] = [_folded(name) for name in called if name]
    return names


def is_zone(name: str) -> bool:
    return name in _names()


def find_zones(text: str, now: datetime) -> list[str]:
    """The zones that fit some text, the best first. An exact name leaves out the looser matches."""
    if offset := re.fullmatch(r"(?:utc|gmt)?([+\-−])([0-9]{1,2})(?::?([0-9]{2}))?", "".join(text.casefold().split())):
        ahead = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0)) * (1 if offset[1] == "+" else -1)
        fitting = [zone for zone in _names() if now.astimezone(ZoneInfo(zone)).utcoffset() == ahead]
        return sorted(fitting, key=lambda zone: (zone not in _CITIES, zone))
    typed = _folded(text)
    if not typed:
        return [] if text.strip() else ["UTC", *_CITIES]
    exact = [zone for zone, names in _names().items() if typed in names]
    loose = [zone for zone, names in _names().items() if any(f" {typed}" in f" {name}" for name in names)]
    return sorted(exact or loose, key=lambda zone: (not _names()[zone][0].startswith(typed), zone not in _CITIES, zone))
