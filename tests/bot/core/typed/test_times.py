"""Times of day and starts as people type them."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.core.typed.times import read_minute, read_start

AMSTERDAM = ZoneInfo("Europe/Amsterdam")
TUESDAY = datetime(2026, 12, 29, 15, tzinfo=AMSTERDAM)


def start(text, now=TUESDAY, language="en"):
    """The exact moment, or else a list of those offered."""
    reading = read_start(text, now.astimezone(UTC), "Europe/Amsterdam", language)
    moments = [f"{moment:%m-%d %H:%M}" for moment in reading.meanings]
    return moments[0] if reading.sure else moments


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
    assert read_minute(text, "nl") == minute


@pytest.mark.parametrize(
    ("moment", "typed"),
    [
        ("12-29 20:00", ["8pm", "20:00", "20.00", "20h", "at 20", "tonight at 8", "8 tonight", "tuesday 8 p.m."]),
        ("12-30 14:00", ["2pm", "14:00", "tomorrow afternoon at 2", "in 23h", "in 1 day 14:00"]),
        ("12-30 08:30", ["08:30", "8:30am", "wed 8:30", "tomorrow 8.30"]),
        ("12-30 00:00", ["midnight", "12am"]),
        ("12-29 15:30", ["in 30 minutes", "in 30m", "in half an hour"]),
        ("01-05 12:00", ["tuesday noon", "next tuesday 12:00", "12pm 5 jan", "Jan 5 at 12 pm", "the 5th 12:00"]),
        ("01-08 20:00", ["friday next week 20:00", "fri 8 20:00", "2027-01-08T20:00", "20:00 on 8 January"]),
        ("12-28 20:00", ["yesterday 8pm", "28 dec 20:00", "last monday 20:00", "monday 28 dec 8pm"]),
        ("12-29 09:00", ["today 9:00", "6 hours ago"]),
    ],
)
def test_an_exact_start_is_returned_even_if_it_is_past(moment, typed):
    assert {text: start(text) for text in typed} == dict.fromkeys(typed, moment)


@pytest.mark.parametrize(
    ("text", "offers"),
    [
        ("8", ["12-29 20:00", "12-30 08:00"]),
        ("8:30", ["12-29 20:30", "12-30 08:30"]),
        ("20", ["12-29 20:00"]),
        ("friday at 8", ["01-01 08:00", "01-01 20:00"]),
        ("3/4 20:00", ["04-03 20:00", "03-04 20:00"]),
        ("14.01", ["12-30 14:01"]),
        ("next friday 20:00", ["01-01 20:00", "01-08 20:00"]),
        ("friday midnight", ["01-02 00:00", "01-01 00:00"]),
        ("fridya 20:00", ["01-01 20:00"]),
        ("monday 5 jan 20:00", ["01-05 20:00", "01-04 20:00"]),
        *[
            (text, [])
            for text in ("", "friday", "tomorrow", "5 jan", "3/4", "in 2 days", "25:00", "8pm EST", "8pm 9pm")
        ],
        *[(text, []) for text in ("20:00 21:00", "friday the 13th", "next week 20:00", "jan 2027")],
    ],
)
def test_an_unclear_start_is_only_offered(text, offers):
    assert start(text) == offers


def test_a_start_is_right_across_summer_time():
    spring, autumn = datetime(2026, 3, 28, 20, tzinfo=AMSTERDAM), datetime(2026, 10, 24, 20, tzinfo=AMSTERDAM)
    assert read_start("sunday 20:00", spring, "Europe/Amsterdam", "en").exact == datetime(2026, 3, 29, 18, tzinfo=UTC)
    assert (start("in 24 hours", spring), start("in 24 hours", autumn)) == ("03-29 21:00", "10-25 19:00")
    assert start("tomorrow 02:30", spring) == ["03-29 03:30", "03-29 01:30"]
    twice = read_start("tomorrow 02:30", autumn, "Europe/Amsterdam", "en")
    assert not twice.sure
    assert [moment.utcoffset() for moment in twice.meanings] == [timedelta(hours=2), timedelta(hours=1)]


def test_today_is_the_zones_today():
    late = datetime(2026, 12, 29, 23, 30, tzinfo=UTC)
    assert read_start("today 8pm", late, "Asia/Tokyo", "en").exact.isoformat() == "2026-12-30T20:00:00+09:00"
