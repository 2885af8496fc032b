"""Time zones as people type them."""

from datetime import UTC, datetime

import pytest

from bot.core.typed.zone_names import _PLACES, all_zones
from bot.core.typed.zones import find_zones, read_zone, zone_label

NOW = datetime(2026, 1, 1, tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("amsterdam", "Europe/Amsterdam"),
        ("new y", "America/New_York"),
        ("São Paulo", "America/Sao_Paulo"),
        ("Mumbai", "Asia/Kolkata"),
        ("Duitsland", "Europe/Berlin"),
        ("europe/paris", "Europe/Paris"),
        ("UTC+5:30", "Asia/Kolkata"),
        ("gmt", "UTC"),
        ("../../etc", None),
    ],
)
async def test_a_zone_is_found_by_city_country_or_offset(text, first):
    assert next(iter(await find_zones(text, NOW, "nl")), None) == first


@pytest.mark.parametrize(
    ("zone", "typed"),
    [
        ("America/New_York", ["Eastern Time", "eastern time zone", "US/Eastern", "Eastern Standard Time", "EDT"]),
        ("America/Los_Angeles", ["PST", "Pacific Time", "PST8PDT", "California", "Washington State"]),
        ("America/New_York", ["New Jersey", "Ohio", "Pennsylvania"]),
        ("America/Tijuana", ["Baja California"]),
        ("America/Sao_Paulo", ["Minas Gerais", "goias"]),
        ("America/Halifax", ["Nova Scotia"]),
        ("America/Mexico_City", ["Jalisco"]),
        ("Australia/Brisbane", ["Queensland"]),
        ("Europe/London", ["UK", "United Kingdom", "Verenigd Koninkrijk", "London time", "British Summer Time"]),
        ("Europe/Amsterdam", ["Holland", "the Netherlands", "Europe/Amsterdam · 08:49"]),
        ("Europe/Brussels", ["CET"]),
        ("Europe/Paris", ["Central European Time", "Midden-Europese tijd", "CEST"]),
        ("Europe/Kyiv", ["Europe/Kiev", "Kiev"]),
        ("Europe/Berlin", ["Germany"]),
        ("Europe/Prague", ["Czechia", "Czech Republic"]),
        ("Atlantic/Reykjavik", ["Iceland"]),
        ("Asia/Kolkata", ["Asia/Calcutta", "India"]),
        ("UTC", ["utc", "GMT", "Etc/UTC", "Zulu"]),
    ],
)
async def test_an_exact_zone_is_acted_on(zone, typed):
    assert {text: (await read_zone(text, NOW, "nl")).exact for text in typed} == dict.fromkeys(typed, zone)


@pytest.mark.parametrize(
    ("text", "first", "others"),
    [
        ("EST", "New_York", ""),
        ("ET", "New_York", ""),
        ("PT", "Los_Angeles", "Lisbon"),
        ("CST", "Chicago", "Shanghai Mexico_City"),
        ("IST", "Kolkata", "Dublin Jerusalem"),
        ("BST", "London", "Dhaka"),
        ("Texas", "Chicago", "Denver"),
        ("Florida", "New_York", "Chicago"),
        ("Idaho", "Boise", "Los_Angeles"),
        ("Amazonas", "Manaus", "Eirunepe"),
        ("Victoria", "Vancouver", "Melbourne"),
        ("Calif", "Los_Angeles", ""),
        ("CA", "Los_Angeles", "Toronto"),
        ("NSW", "Sydney", ""),
        ("Austin, Texas", "Chicago", ""),
        ("NYC", "New_York", ""),
        ("Washington", "New_York", "Los_Angeles"),
        ("Georgia", "New_York", "Tbilisi"),
        ("MST", "Denver", "Phoenix"),
        ("AEST", "Sydney", "Brisbane"),
        ("SGT", "Singapore", ""),
        ("Portugal", "Lisbon", "Azores"),
        ("amst", "Amsterdam", ""),
        ("Amsterdm", "Amsterdam", ""),
        ("🇳🇱", "Amsterdam", ""),
        ("UAE", "Dubai", ""),
        ("Perth, Australia", "Perth", ""),
        ("(UTC+01:00) Amsterdam", "Amsterdam", ""),
        ("Etc/GMT+5", "New_York", ""),
        ("UTC+5.5", "Kolkata", "Colombo"),
    ],
)
async def test_a_likely_zone_is_only_offered_and_the_likeliest_first(text, first, others):
    reading = await read_zone(text, NOW, "en")
    cities = [zone.rpartition("/")[2] for zone in reading.meanings]
    assert reading.exact is None
    assert cities[0] == first and set(others.split()) <= set(cities)


@pytest.mark.parametrize("text", ["US", "USA", "United States", "Verenigde Staten"])
async def test_a_wide_country_offers_its_main_zones(text):
    cities = [zone.rpartition("/")[2] for zone in (await read_zone(text, NOW, "nl")).meanings]
    assert cities[:4] == ["New_York", "Chicago", "Los_Angeles", "Denver"]
    assert {"Phoenix", "Anchorage", "Honolulu"} < set(cities) and len(cities) < 10


@pytest.mark.parametrize(
    ("language", "text", "zone"),
    [
        ("de", "Deutschland", "Europe/Berlin"),
        ("de", "Österr", "Europe/Vienna"),
        ("pl", "Warszawa", "Europe/Warsaw"),
        ("ja", "日本", "Asia/Tokyo"),
        ("ko", "서울", "Asia/Seoul"),
        ("ru", "Москва", "Europe/Moscow"),
        ("pt_BR", "Horário de Brasília", "America/Sao_Paulo"),
    ],
)
async def test_a_zone_is_found_in_the_players_language(language, text, zone):
    assert (await find_zones(text, NOW, language))[0] == zone


async def test_every_zones_label_reads_as_that_zone():
    assert [zone for zone in all_zones() if (await read_zone(zone_label(zone, NOW), NOW, "nl")).exact != zone] == []


def test_every_listed_place_is_in_a_real_zone():
    assert {zone for table in _PLACES.values() for zones in table for zone in zones.split()} <= all_zones()
