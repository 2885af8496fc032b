from datetime import UTC, date, datetime

import pytest

from bot.services.calendar import date_of, day_of
from bot.services.typed_dates import read_days, read_minute
from bot.services.zones import find_zones

TODAY = day_of(date(2026, 6, 17))


def read(text, today=TODAY):
    return [date_of(day).isoformat() for day in read_days(text, today)]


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
