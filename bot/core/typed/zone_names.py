"""What time zones are called, gathered from tzdata and from CLDR in the bot's languages."""

import pickle
import re
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from babel import Locale, localedata
from babel.core import get_global

from bot.core.typed.reading import folded
from bot.locales import LANGUAGES, words

UTC = "UTC"

# Large places that neither source names. Neither has populations, so this is also the order of likelihood.
PLACES = {
    "America/New_York": "Boston, Washington, Miami, Atlanta, Philadelphia, Georgia",
    "America/Chicago": "Houston, Dallas, Austin, Minneapolis",
    "America/Los_Angeles": "San Francisco, Seattle, San Diego, Las Vegas, Portland, Washington",
    "America/Denver": "Salt Lake City",
    "America/Toronto": "Ottawa",
    "America/Edmonton": "Calgary",
    "America/Sao_Paulo": "Rio de Janeiro, Brasilia",
    "Europe/London": "England, Scotland, Wales, Manchester, Edinburgh, Glasgow",
    "Europe/Amsterdam": "Holland, Rotterdam, Utrecht, The Hague, Den Haag",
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
# A link under one of these ends in a city. The others, such as `US/Central`, end in a word that many countries use.
_CITY_AREAS = ("Africa", "America", "Asia", "Atlantic", "Europe", "Pacific")

Table = dict[str, tuple[str, ...]]


def _file(name: str) -> bytes:
    return files("tzdata").joinpath(f"zoneinfo/{name}").read_bytes()


def _rows(name: str) -> list[list[str]]:
    return [line.split("\t") for line in _file(name).decode().splitlines() if not line.startswith("#")]


class _Entry(NamedTuple):
    """A row of one of tzdata's tables of zones."""

    country: str
    coordinates: str
    zone: str
    remark: str = ""


def _entries(name: str) -> list[_Entry]:
    return [_Entry(*row) for row in _rows(name)]


@cache
def _rule(zone: str) -> bytes:
    """A zone's file ends with its offsets and changes of clock from now on (RFC 9636, section 3.3)."""
    return _file(zone).rsplit(b"\n", 2)[1]


def one_per_clock(zones: Iterable[str]) -> tuple[str, ...]:
    """Leave out each zone that keeps the same time as an earlier one all year."""
    zones = tuple(zones)
    if len(zones) == 1:
        return zones
    first: dict[bytes, str] = {}
    for zone in zones:
        first.setdefault(_rule(zone), zone)
    return tuple(first.values())


def _initials(name: str) -> str:
    capitals = [word[0] for word in name.split() if word[0].isupper()]
    return "".join(capitals) if len(capitals) > 1 else ""


def _add(table: Table, name: str, *zones: str) -> None:
    if key := folded(name):
        known = table.get(key)
        table[key] = tuple(dict.fromkeys(known + zones)) if known else zones


class ZoneNames:
    """Each table leads from a folded name to its zones."""

    def __init__(self) -> None:
        self.ids: Table = {}
        """Names that tzdata gives to exactly one zone: `Europe/Kyiv`, `Europe/Kiev`, `US/Eastern`, `CET`."""
        self.names: Table = {}
        """Cities, countries, and the names and abbreviations of times."""
        self.codes: Table = {}
        """Countries' codes and initials. They are also states and ordinary words, so they are only ever offered."""
        self.hints: Table = {}
        """Regions and other initials, which are only offered too."""

        rows = _entries("zone.tab")
        self._zones = {UTC, *(row.zone for row in rows)}
        self._links = {link: to for to, link in re.findall(r"\nL (\S+) (\S+)", _file("tzdata.zi").decode())}
        # This table has the most populous zone of each group whose clocks agree from now on.
        leading = {row.zone: row.remark for row in _entries("zonenow.tab")}
        windows = {name: self.zone(zone) for name, zone in get_global("windows_zone_mapping").items()}
        listed, places = set(windows.values()), {zone: n for n, zone in enumerate((UTC, *PLACES))}

        large = {row.zone for row in rows if re.search("most|mainland", row.remark)}

        def obscurity(zone: str) -> tuple[int, int, bool, str]:
            left_out = sum(zone not in known for known in (listed, leading, large))
            return places.get(zone, len(places)), left_out, zone not in large, zone

        self.order = {zone: n for n, zone in enumerate(sorted(self._zones, key=obscurity))}
        """Every zone, the likeliest first."""
        self.main = [zone for zone in self.order if zone in places or zone in listed or zone in leading]
        """The better known zones. Every clock on Earth agrees with one of them."""

        # The bot's English is British, which has no abbreviations for American times.
        locales = [Locale("en"), *(words(language).locale for language in LANGUAGES)]
        self._add_cities(rows, locales[1:])
        self._add_countries(rows, locales[1:])
        self._add_times(leading, locales)
        for name, zone in windows.items():
            if zone:
                _add(self.names, name, zone)
        self._add_links()

    def likeliest_first(self, zones: Iterable[str]) -> list[str]:
        return sorted(zones, key=self.order.__getitem__)

    def zone(self, name: str) -> str | None:
        """The zone behind any ID. CLDR goes first: it keeps an old name in its own country, and tzdata may not."""
        for zone in (name, get_global("zone_aliases").get(name), self._links.get(name)):
            if zone in self._zones:
                return str(zone)
            if zone in ("Etc/UTC", "Etc/GMT"):
                return UTC
        return None

    def _add_cities(self, rows: list[_Entry], locales: list[Locale]) -> None:
        for zone in self.order:
            _add(self.ids, zone, zone)
            for city in (zone.rpartition("/")[2].replace("_", " "), *PLACES.get(zone, "").split(", ")):
                _add(self.names, city, zone)
                if initials := _initials(city):
                    _add(self.hints, initials, zone)
                    # With "City": NYC, HCMC.
                    _add(self.hints, f"{initials}C", zone)
        for locale in locales:
            for name, called in locale.time_zones.items():
                if known := self.zone(name):
                    for text in (called.get("city", ""), *called.get("long", {}).values()):
                        _add(self.names, text, known)
        for _, _, zone, remark in rows:
            for region in re.split(r"[,;()]| - ", remark):
                if re.match(r" ?[A-Z][a-z]{2}", region):
                    _add(self.hints, region, zone)

    def _add_countries(self, rows: list[_Entry], locales: list[Locale]) -> None:
        everywhere: dict[str, list[str]] = {}
        for country, _, zone, _ in rows:
            everywhere.setdefault(country, []).append(zone)
        main = {country: one_per_clock(self.likeliest_first(zones)) for country, zones in everywhere.items()}
        codes = {country: [country] for country in main}
        for code, (country, *others) in get_global("territory_aliases").items():
            if code.isalpha() and country in main and not others and (len(code) == 3 or code == "UK"):
                codes[country].append(code)
        in_tzdata = dict(_rows("iso3166.tab"))
        self.countries = {country: (main[country], zones) for country, zones in everywhere.items()}
        """Each country's zones: one for each clock, and all of them."""
        for country, zones in main.items():
            called = {in_tzdata.get(country, ""), *(locale.territories.get(country, "") for locale in locales)}
            for name in called:
                _add(self.names, name, *zones)
                _add(self.hints, name.partition("(")[0] if "(" in name else "", *zones)
                # A code that spells the name, as `UK` does, is a name.
                _add(self.names if _initials(name) in codes[country] else self.codes, _initials(name), *zones)
            for code in codes[country]:
                _add(self.codes, code, *zones)
            # Times without an abbreviation in tzdata mostly go by this one: SGT, BRT, NPT.
            _add(self.hints, f"{country}T", *zones)

    def _add_times(self, leading: dict[str, str], locales: list[Locale]) -> None:
        members: dict[str, list[str]] = {}
        for name, time in get_global("meta_zones").items():
            if zone := self.zone(name):
                members.setdefault(time, []).append(zone)
        spelt: Table = {}
        for time, zones in members.items():
            area = time.partition("_")[0] + "/" if "_" in time else ""
            main = min(zones, key=lambda zone: (not zone.startswith(area), zone not in leading, self.order[zone]))
            for name in set(_time_names(time, locales)):
                _add(self.names, name, UTC if name in ("GMT", "Greenwich Mean Time") else main)
                _add(spelt, _initials(name), main)
        for zone in self.likeliest_first(leading.keys() & self._zones):
            rule = _rule(zone).decode().partition(",")[0]
            # The table's remarks hold the abbreviations in use, such as PHT where the rule says PST.
            for text in re.findall(r"\((.*?)\)", leading[zone]) or [rule]:
                for abbreviation in re.findall(r"[A-Z][A-Za-z][A-Z]{1,2}(?![a-z])", text):
                    _add(self.names, abbreviation, zone)
            if re.fullmatch(r"[A-Z]+[0-9][A-Z]+", rule):
                _add(self.names, rule, zone)
        settled = re.findall(r" ([a-z]{3})[0-9][a-z]{3}\s", _file("tzdata.zi").decode().lower())
        for initials, meant in spelt.items():
            # `BST` also spells Bangladesh Standard Time. `PST` is settled, because tzdata names a zone `PST8PDT`.
            doubtful = initials in self.names and initials not in settled
            _add(self.names if doubtful else self.hints, initials, *self.likeliest_first(meant))

    def _add_links(self) -> None:
        for link in [*self._links, *get_global("zone_aliases"), "Etc/UTC", "Etc/GMT"]:
            zone, key = self.zone(link), folded(link)
            if zone is None or link in self._zones:
                continue
            area, _, last = link.partition("/")
            if last:
                self.ids.setdefault(key, (zone,))
                _add(self.names if area in _CITY_AREAS else self.hints, link.rpartition("/")[2], zone)
            elif zone == UTC or (link.isupper() and _rule(self.names.get(key, (zone,))[0]) == _rule(zone)):
                # `CET` keeps the time that people mean by it. `EST` does not: it leads to Panama, with no summer time.
                self.ids[key] = (zone,)
            elif key not in self.names:
                _add(self.names, link, zone)


def _time_names(time: str, locales: list[Locale]) -> Iterator[str]:
    for locale in locales:
        widths: dict[str, Any] = locale.meta_zones.get(time, {})
        for width in widths.values():
            yield from width.values()


@cache
def zone_names() -> ZoneNames:
    return ZoneNames()


@cache
def native_names() -> Table:
    """Countries and their cities in each country's main language: Deutschland, Wien, 日本."""
    speaking: dict[str, list[str]] = {}
    for country in zone_names().countries:
        likely = get_global("likely_subtags").get(f"und_{country}", "en")
        speaking.setdefault(likely.partition("_")[0], []).append(country)
    table: Table = {}
    for language in filter(localedata.exists, speaking):
        # A `Locale` would keep all of its language's data in memory for good.
        data = pickle.loads(Path(localedata.resolve_locale_filename(language)).read_bytes())
        cities = {zone_names().zone(name): called.get("city", "") for name, called in data["time_zones"].items()}
        for country in speaking[language]:
            main, zones = zone_names().countries[country]
            _add(table, data["territories"].get(country, ""), *main)
            for zone in zones:
                _add(table, cities.get(zone, ""), zone)
    return table
