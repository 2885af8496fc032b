from datetime import UTC, date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core.calendar import date_of, day_of
from bot.core.typed.dates import read_date, read_minute
from bot.core.typed.zone_names import zone_names
from bot.core.typed.zones import find_zones, read_zone, zone_label
from bot.locales import LANGUAGES, words

TODAY = day_of(date(2026, 6, 17))
CHRISTMAS = day_of(date(2026, 12, 25))
NOW = datetime(2026, 1, 1, tzinfo=UTC)


def read(text, today=TODAY):
    reading = read_date(text, today)
    return [date_of(day).isoformat() for day in ([reading.exact] if reading.sure else reading.meanings)]


@pytest.mark.parametrize(
    "text",
    [
        *["73", "#73", "daily #73", "７３", "2026-03-14", "2026/3/14", "20260314", "14-3", "3/14", "14.03.2026"],
        *["3/14/26", "14 March", "March 14th, 2026", "the 14th of march", "14 mrt.", "14 MAART 2026", "14mar"],
        *["Sat 14 March 2026", "2026 March 14", " 14 / 3 "],
    ],
)
def test_a_date_is_read_as_people_type_it(text):
    assert read(text) == ["2026-03-14"]


@pytest.mark.parametrize(
    ("text", "dates"),
    [
        ("Yesterday", ["2026-06-16"]),
        ("gisteren", ["2026-06-16"]),
        ("last Wednesday", ["2026-06-10"]),
        ("maandag", ["2026-06-15"]),
        ("3/4", ["2026-04-03", "2026-03-04"]),
        ("03-04-2026", ["2026-04-03", "2026-03-04"]),
        ("4/4", ["2026-04-04"]),
        ("25 Dec", ["2026-12-25"]),
        ("5 Sep", ["2026-09-05"]),
        ("5 sept", ["2026-09-05"]),
    ],
)
def test_relative_and_ambiguous_dates(text, dates):
    assert read(text) == dates


def test_a_date_without_a_year_is_the_latest_that_has_been():
    assert read("25 Dec", day_of(date(2028, 2, 1))) == ["2027-12-25"]


@pytest.mark.parametrize("text", ["", "soon", "31/2", "13/13", "-5", "March", "1 2 3 4", "9" * 30, "March 2026", "²³x"])
def test_other_text_is_no_date(text):
    assert read(text) == []


@pytest.mark.parametrize(
    ("text", "minute"),
    [
        *[("9", 540), ("09:30", 570), ("9.30", 570), ("0930", 570), ("930", 570), ("9u30", 570), ("9 uur", 540)],
        *[
            ("9:30 PM", 1290),
            ("12am", 0),
            ("12 p.m.", 720),
            ("24:00", None),
            ("9:75", None),
            ("13pm", None),
            ("", None),
        ],
        *[("noon", 720), ("12 noon", 720), ("Midnight", 0), ("middernacht", 0), ("0:10", 10), ("at 9 o’clock", 540)],
        *[("9 in the evening", 1260), ("9 uur 's avonds", 1260), ("2 at night", 120), ("11 at night", 1380)],
        *[
            ("3 noon", None),
            ("9:00 EST", None),
            ("at night", None),
            ("9.5", None),
            ("half 9", None),
        ],
    ],
)
def test_a_time_is_read_as_people_type_it(text, minute):
    assert read_minute(text) == minute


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
def test_a_zone_is_found_by_city_country_or_offset(text, first):
    assert next(iter(find_zones(text, datetime(2026, 1, 1, tzinfo=UTC))), None) == first


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (["Tue 22", "the 22nd", "22nd", "di 22", "de 22ste", "tues", "3 days ago", "3 dagen geleden"], "12-22"),
        (["22", "#22", "daily 22", "the 22nd daily", "22012026", "22 janu"], "01-22"),
        (["last Friday", "a week ago", "1 week geleden"], "12-18"),
        (["the day before yesterday", "eergisteren"], "12-23"),
        (["yesterday’s daily"], "12-24"),
        (["the 31st"], "10-31"),
        (["Fri 3/4"], "04-03"),
    ],
)
def test_an_exact_date_is_acted_on(typed, meant):
    day = day_of(date.fromisoformat(f"2026-{meant}"))
    assert {text: read_date(text, CHRISTMAS).exact for text in typed} == dict.fromkeys(typed, day)


@pytest.mark.parametrize(
    ("text", "offers"),
    [
        ("Friday", ["12-18", "12-25"]),
        ("Mon 22", ["12-22", "06-22"]),
        ("Mon 14 March", ["03-14", "03-16"]),
        ("#67 · 9 March", ["03-08", "03-09"]),
        ("yesturday", ["12-24"]),
        ("febuary 3", ["02-03"]),
        ("the 73rd", ["03-14"]),
        ("26-03-14", ["03-14"]),
    ],
)
def test_a_likely_date_is_only_offered(text, offers):
    assert read_date(text, CHRISTMAS).exact is None
    assert read(text, CHRISTMAS) == [f"2026-{offer}" for offer in offers]


def test_every_dailys_label_reads_as_that_daily():
    for t in map(words, LANGUAGES):
        for day in range(1, 400):
            dated = t.date(date_of(day), "EEE d MMMM y")
            assert read_date(f"#{day} · {dated}", 400).exact == read_date(dated, 400).exact == day


@pytest.mark.parametrize(
    ("zone", "typed"),
    [
        ("America/New_York", ["Eastern Time", "eastern time zone", "US/Eastern", "Eastern Standard Time", "EDT"]),
        ("America/Los_Angeles", ["PST", "Pacific Time", "PST8PDT"]),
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
def test_an_exact_zone_is_acted_on(zone, typed):
    assert {text: read_zone(text, NOW).exact for text in typed} == dict.fromkeys(typed, zone)


@pytest.mark.parametrize(
    ("text", "first", "others"),
    [
        ("EST", "New_York", ""),
        ("ET", "New_York", ""),
        ("PT", "Los_Angeles", "Lisbon"),
        ("CST", "Chicago", "Shanghai Mexico_City"),
        ("IST", "Kolkata", "Dublin Jerusalem"),
        ("BST", "London", "Dhaka"),
        ("New Jersey", "Jersey", "New_York"),
        ("NYC", "New_York", ""),
        ("Washington", "New_York", "Los_Angeles"),
        ("Georgia", "New_York", "Tbilisi"),
        ("Deutschland", "Berlin", ""),
        ("Österr", "Vienna", ""),
        ("Warszawa", "Warsaw", ""),
        ("日本", "Tokyo", ""),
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
def test_a_likely_zone_is_only_offered_and_the_likeliest_first(text, first, others):
    reading = read_zone(text, NOW)
    cities = [zone.rpartition("/")[2] for zone in reading.meanings]
    assert reading.exact is None
    assert cities[0] == first and set(others.split()) <= set(cities)


@pytest.mark.parametrize("text", ["US", "USA", "United States", "Verenigde Staten"])
def test_a_wide_country_offers_its_main_zones(text):
    cities = [zone.rpartition("/")[2] for zone in read_zone(text, NOW).meanings]
    assert cities[:4] == ["New_York", "Chicago", "Los_Angeles", "Denver"]
    assert {"Phoenix", "Anchorage", "Honolulu"} < set(cities) and len(cities) < 10


def test_every_zones_label_reads_as_that_zone():
    assert [zone for zone in zone_names().order if read_zone(zone_label(zone, NOW), NOW).exact != zone] == []


_PIECES = ["#", " ", "·", "/", ":", "+", "0", "1", "31", "9999", "2026", "٢", "mon", "march", "th", "utc", "days ago"]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.text(max_size=20) | st.lists(st.sampled_from(_PIECES), max_size=7).map("".join))
def test_whatever_is_typed_gives_real_dates_times_and_zones(text):
    assert all(day_of(date_of(day)) == day for day in read_date(text, TODAY).meanings)
    assert read_minute(text) in (None, *range(24 * 60))
    assert set(read_zone(text, NOW).meanings) <= set(zone_names().order)
