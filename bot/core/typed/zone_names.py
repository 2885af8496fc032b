"""What time zones are called, gathered from tzdata, CLDR and `places.toml`."""

import re
import tomllib
from collections.abc import Iterable
from copy import copy
from functools import cache
from importlib.resources import files
from itertools import groupby
from typing import Self

from babel import Locale
from babel.core import get_global

from bot.core.typed.reading import folded

UTC = "UTC"

_PLACES: dict[str, dict[str, str]] = tomllib.loads(files(__package__).joinpath("places.toml").read_text("utf-8"))
BEST_KNOWN = (UTC, *_PLACES["cities"])
# A link under one of these ends in a city. The others, such as `US/Central`, end in a word that many countries use.
_CITY_AREAS = ("Africa", "America", "Asia", "Atlantic", "Europe", "Pacific")

Table = dict[str, tuple[str, ...]]


def _file(name: str) -> bytes:
    return files("tzdata").joinpath(f"zoneinfo/{name}").read_bytes()


def _rows(name: str) -> list[list[str]]:
    """The rows of one of tzdata's tables. A row about a zone holds a country, coordinates, the zone and a remark."""
    return [line.split("\t") for line in _file(name).decode().splitlines() if not line.startswith("#")]


@cache
def all_zones() -> frozenset[str]:
    return frozenset([UTC, *(zone for _, _, zone, *_ in _rows("zone.tab"))])


@cache
def _rule(zone: str) -> bytes:
    """A zone's offsets and changes of clock from now on, which are the last line of its file (RFC 9636, 3.3)."""
    return _file(zone).rsplit(b"\n", 2)[1]


def one_per_clock(zones: Iterable[str]) -> tuple[str, ...]:
    """Leave out each zone that keeps the same time as an earlier one all year."""
    first: dict[bytes, str] = {}
    for zone in zones:
        first.setdefault(_rule(zone), zone)
    return tuple(first.values())


def _initials(name: str) -> str:
    capitals = [word[0] for word in name.split() if word[0].isupper()]
    return "".join(capitals) if len(capitals) > 1 else ""


def _add(table: Table, name: str, *zones: str) -> None:
    if key := folded(name):
        table[key] = tuple(dict.fromkeys(table.get(key, ()) + zones))


class ZoneNames:
    """Each table leads from a folded name to its zones."""

    def __init__(self) -> None:
        self.ids: Table = {}
        """Names that tzdata gives to exactly one zone: `Europe/Kyiv`, `Europe/Kiev`, `US/Eastern`, `Zulu`."""
        self.names: Table = {}
        """Cities, states, countries, and the names and abbreviations of times."""
        self.codes: Table = {}
        """Codes and initials of countries and states. Many are shared or are words, so they are only ever offered."""
        self.hints: Table = {}
        """Initials of times such as BRT, and the last parts of old IDs. These too are offered, and never acted on."""

        self._links = {link: to for to, link in re.findall(r"\nL (\S+) (\S+)", _file("tzdata.zi").decode())}
        # This table has the most populous zone of each group whose clocks agree from now on.
        leading = {zone for _, _, zone, *_ in _rows("zonenow.tab")}
        windows = {name: zone for name, to in get_global("windows_zone_mapping").items() if (zone := self.zone(to))}
        listed, places = set(windows.values()), {zone: n for n, zone in enumerate(BEST_KNOWN)}
        large = {zone for _, _, zone, *remark in _rows("zone.tab") if re.search("most|mainland", "".join(remark))}

        def obscurity(zone: str) -> tuple[int, int, bool, str]:
            left_out = sum(zone not in known for known in (listed, leading, large))
            return places.get(zone, len(places)), left_out, zone not in large, zone

        self.order = {zone: n for n, zone in enumerate(sorted(all_zones(), key=obscurity))}
        """Every zone, the likeliest first."""
        self.main = [zone for zone in self.order if zone in places or zone in listed or zone in leading]
        """The better known zones. Every clock on Earth agrees with one of them."""

        groups = groupby(sorted(_rows("zone.tab")), key=lambda row: row[0])
        self._countries = {code: one_per_clock(self.likeliest_first(row[2] for row in rows)) for code, rows in groups}
        # Find the best known zone for each of CLDR's named times. The zone for `Europe_Central` must be in Europe.
        members = [(zone, time) for name, time in get_global("meta_zones").items() if (zone := self.zone(name))]
        members.sort(key=lambda m: (m[1].startswith(m[0].partition("/")[0] + "_"), m[0] in leading, -self.order[m[0]]))
        self._times = {time: zone for zone, time in members} | {"GMT": UTC}

        self._add_places()
        self._add_countries()
        # British English has no abbreviations for American times, and American English none for European ones.
        self._add_language("en")
        self._add_language("en_GB")
        for name, zone in windows.items():
            _add(self.names, name, zone)
        self._add_links()

    def likeliest_first(self, zones: Iterable[str]) -> list[str]:
        return sorted(zones, key=self.order.__getitem__)

    def zone(self, name: str) -> str | None:
        """The zone behind any ID. CLDR goes first: it keeps an old name in its own country, and tzdata may not."""
        for zone in (name, get_global("zone_aliases").get(name), self._links.get(name)):
            if zone in all_zones():
                return str(zone)
            if zone in ("Etc/UTC", "Etc/GMT"):
                return UTC
        return None

    def with_language(self, language: str) -> Self:
        """A copy that also knows the names in another language."""
        both = copy(self)
        both.names, both.codes, both.hints = dict(self.names), dict(self.codes), dict(self.hints)
        both._add_language(language)
        return both

    def _add_language(self, language: str) -> None:
        """Add CLDR's names of cities, countries and times."""
        locale = Locale.parse(language)
        for name, called in locale.time_zones.items():
            if zone := self.zone(name):
                for text in (called.get("city", ""), *called.get("long", {}).values()):
                    _add(self.names, text, zone)
        for country, zones in self._countries.items():
            _add(self.names, name := locale.territories.get(country, ""), *zones)
            _add(self.codes, _initials(name), *zones)
        for time, zone in self._times.items():
            for width in locale.meta_zones.get(time, {}).values():
                for name in width.values():
                    _add(self.names, name, zone)
                    _add(self.hints, _initials(name), zone)

    def _add_places(self) -> None:
        for zone in self.order:
            _add(self.ids, zone, zone)
            for city in (zone.rpartition("/")[2], *_PLACES["cities"].get(zone, "").split(", ")):
                _add(self.names, city, zone)
        for kind in ("regions", "times"):
            for zones, names in _PLACES[kind].items():
                for name in names.split(", "):
                    _add(self.codes if kind == "regions" and name.isupper() else self.names, name, *zones.split())

    def _add_countries(self) -> None:
        for country, name in _rows("iso3166.tab"):
            if zones := self._countries.get(country):
                _add(self.names, name, *zones)
                _add(self.codes, country, *zones)
                # Times without an abbreviation in tzdata mostly go by this one: SGT, BRT, NPT.
                _add(self.hints, f"{country}T", *zones)
        for code, (country, *others) in get_global("territory_aliases").items():
            if code.isalpha() and len(code) == 3 and country in self._countries and not others:
                _add(self.codes, code, *self._countries[country])

    def _add_links(self) -> None:
        for link in [*self._links, *get_global("zone_aliases"), "Etc/UTC", "Etc/GMT"]:
            zone, key = self.zone(link), folded(link)
            if zone is None or link in all_zones():
                continue
            if "/" in link:
                self.ids.setdefault(key, (zone,))
                _add(self.names if link.startswith(_CITY_AREAS) else self.hints, link.rpartition("/")[2], zone)
            elif zone == UTC:
                self.ids[key] = (zone,)
            elif key not in self.names:
                # `EST` has its zones by now. tzdata's link of that name leads to Panama, which has no summer time.
                _add(self.names, link, zone)


@cache
def zone_names(language: str) -> ZoneNames:
    """The names in English and in one other language. The first call for a language is too slow for the event loop."""
    return ZoneNames() if language == "en" else zone_names("en").with_language(language)
