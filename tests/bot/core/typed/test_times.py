"""Times of day and starts as people type them."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.core.typed.times import read_minute, read_start

AMSTERDAM = ZoneInfo("Europe/Amsterdam")
TUESDAY = datetime(2026, 12, 29, 15, tzinfo=AMSTERDAM)


async def start(text, now=TUESDAY, language="en"):
    """The exact moment, or else a list of those offered."""
    reading = await read_start(text, now.astimezone(UTC), "Europe/Amsterdam", language)
    moments = [f"{moment.astimezone(AMSTERDAM):%m-%d %H:%M}" for moment in reading.meanings]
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
        ("12-29 20:00", ["8pm", "20:00", "20.00", "at 20h", "at 20", "tonight at 8", "8 tonight", "tuesday 8 p.m."]),
        ("12-30 14:00", ["2pm", "14:00", "tomorrow afternoon at 2", "in 23h", "in 1 day 14:00"]),
        ("12-30 08:30", ["08:30", "8:30am", "wed 08:30", "tomorrow 08.30"]),
        ("12-30 00:00", ["midnight", "12am"]),
        ("12-29 15:30", ["in 30 minutes", "in 30m", "in half an hour"]),
        ("01-05 12:00", ["tuesday noon", "next tuesday 12:00", "12pm 5 jan", "Jan 5 at 12 pm", "the 5th 12:00"]),
        ("01-08 20:00", ["friday next week 20:00", "fri 8 20:00", "2027-01-08T20:00", "20:00 on 8 January"]),
        ("12-28 20:00", ["yesterday 8pm", "28 dec 20:00", "last monday 20:00", "monday 28 dec 8pm"]),
        ("12-29 09:00", ["today 9am", "6 hours ago"]),
        ("12-29 16:30", ["in 1h30m", "in 1h30", "in 1.5 hours", "in 1,5h", "in 1 hour and 30 minutes", "in 90 mins"]),
        ("01-01 15:00", ["in 3 days", "in 3d", "in 2 days 24 hours"]),
        ("01-05 15:00", ["in 1 week"]),
        ("12-29 21:00", ["20:00 UTC", "8pm GMT", "8pm London time", "3pm EST", "3 pm New York", "22:00 UTC+2"]),
        ("12-29 21:00", ["2026-12-29T20:00UTC", "2026-12-29 15:00-05:00", "<t:1798574400:F>", " <t:1798574400> "]),
        ("12-30 00:00", ["24:00", "tuesday 24:00"]),
        ("01-08 10:00", ["2027-01-08 10:00"]),
    ],
)
async def test_an_exact_start_is_returned_even_if_it_is_past(moment, typed):
    assert {text: await start(text) for text in typed} == dict.fromkeys(typed, moment)


@pytest.mark.parametrize(
    ("text", "offers"),
    [
        ("8", ["12-29 20:00", "12-30 08:00"]),
        ("8:30", ["12-29 20:30", "12-30 08:30"]),
        ("friday 8:30", ["01-01 08:30", "01-01 20:30"]),
        ("1h30", ["12-29 16:30", "12-30 01:30", "12-30 13:30"]),
        ("20h", ["12-29 20:00", "12-30 11:00"]),
        ("45 minutes", ["12-29 15:45"]),
        ("20:00 Portugal", ["12-29 21:00", "12-29 22:00"]),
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
            for text in ("", "friday", "tomorrow", "5 jan", "3/4", "in two days", "25:00", "8pm Narnia", "8pm 9pm")
        ],
        *[(text, []) for text in ("20:00 21:00", "friday the 13th", "next week 20:00", "jan 2027")],
        *[(text, []) for text in ("3 days ago", "-2h", "in 1h 2h", "8pm UTC+99", "<t:99999999999999>")],
    ],
)
async def test_an_unclear_start_is_only_offered(text, offers):
    assert await start(text) == offers


async def test_a_start_is_right_across_summer_time():
    spring, autumn = datetime(2026, 3, 28, 20, tzinfo=AMSTERDAM), datetime(2026, 10, 24, 20, tzinfo=AMSTERDAM)
    assert await start("sunday 20:00", spring) == await start("in 1 day", spring) == "03-29 20:00"
    assert [await start("in 24 hours", now) for now in (spring, autumn)] == ["03-29 21:00", "10-25 19:00"]
    assert await start("tomorrow 02:30", spring) == ["03-29 03:30", "03-29 01:30"]
    twice = await read_start("tomorrow 02:30", autumn, "Europe/Amsterdam", "en")
    assert not twice.sure
    assert [moment.utcoffset() for moment in twice.meanings] == [timedelta(hours=2), timedelta(hours=1)]


async def test_today_is_the_zones_today():
    late = datetime(2026, 12, 29, 23, 30, tzinfo=UTC)
    assert (await read_start("today 8pm", late, "Asia/Tokyo", "en")).exact.isoformat() == "2026-12-30T20:00:00+09:00"


@pytest.mark.parametrize(
    ("language", "text", "moment"),
    [
        ("ja", "25時", "12-30 01:00"),
        ("ja", "金曜25時半", "01-02 01:30"),
        ("ja", "27/01/26 20:00", "01-26 20:00"),
        ("ja", "27年1月26日 20時", "01-26 20:00"),
        ("ja", "1/5 20時", "01-05 20:00"),
        ("ja", "1時間30分後", "12-29 16:30"),
        ("ko", "27. 1. 26. 20:00", "01-26 20:00"),
        ("ko", "3일 후", "01-01 15:00"),
        ("de", "5.1. 20:00", "01-05 20:00"),
        ("de", "in 1,5 Stunden", "12-29 16:30"),
        ("de", "20 Uhr Lissabon", "12-29 21:00"),
        ("fr", "dans 1h30", "12-29 16:30"),
        ("ru", "через 1 час 30 минут", "12-29 16:30"),
        ("tr", "1 saat 30 dakika sonra", "12-29 16:30"),
        ("tr", "1 saat 30 dakika önce", []),
    ],
)
async def test_a_language_has_its_own_hours_durations_and_order_of_a_date(language, text, moment):
    assert await start(text, language=language) == moment


async def test_after_midnight_a_japanese_hour_past_24_is_the_one_to_come():
    assert await start("25時", datetime(2026, 12, 30, 0, 30, tzinfo=AMSTERDAM), "ja") == "12-30 01:00"
