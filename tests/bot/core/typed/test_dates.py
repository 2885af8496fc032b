"""Days, weeks and months as people type them."""

from datetime import date

import pytest

from bot.core.typed.dates import read_date
from data.periods import Period, Span, date_of, day_of

TODAY = day_of(date(2026, 6, 17))
CHRISTMAS = day_of(date(2026, 12, 25))


def read(text, today=TODAY, language="nl"):
    """In Dutch unless told otherwise, because English is read in every language."""
    return [date_of(day).isoformat() for span in read_date(text, today, language).meanings for day in span.days]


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
        ("4/4", ["2026-04-04"]),
        ("25 Dec", ["2026-12-25"]),
        ("5 Sep", ["2026-09-05"]),
        ("5 sept", ["2026-09-05"]),
    ],
)
def test_relative_and_ambiguous_dates(text, dates):
    assert read(text) == dates


@pytest.mark.parametrize(
    ("language", "text", "dates"),
    [
        ("en", "3/4", ["2026-04-03", "2026-03-04"]),
        ("en", "03-04-2026", ["2026-04-03", "2026-03-04"]),
        ("nl", "3/4", ["2026-04-03"]),
        ("ja", "3/4", ["2026-03-04"]),
        ("ja", "26/01/27", ["2026-01-27"]),
        ("ko", "27. 1. 26.", ["2027-01-26"]),
        ("ja", "14/03/2026", ["2026-03-14"]),
    ],
)
def test_a_date_is_read_in_its_languages_order_and_english_has_two(language, text, dates):
    assert read(text, language=language) == dates


def test_a_date_without_a_year_is_the_latest_that_has_been():
    assert read("25 Dec", day_of(date(2028, 2, 1))) == ["2027-12-25"]


@pytest.mark.parametrize("text", ["", "soon", "31/2", "13/13", "-5", "1 2 3 4", "9" * 30, "²³x", "9:15", "May June"])
def test_other_text_is_no_date(text):
    assert read(text) == []


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (["Tue 22", "the 22nd", "22nd", "di 22", "de 22ste", "tues", "3 days ago", "3 dagen geleden"], "12-22"),
        (["#22", "daily 22", "the 22nd daily", "22012026", "22 janu"], "01-22"),
        (["last Friday", "Friday last week", "a week ago", "1 week geleden"], "12-18"),
        (["the day before yesterday", "eergisteren"], "12-23"),
        (["yesterday’s daily"], "12-24"),
        (["the 31st"], "10-31"),
        (["Fri 3/4"], "04-03"),
    ],
)
def test_an_exact_date_is_acted_on(typed, meant):
    day = Span(Period.TODAY, day_of(date.fromisoformat(f"2026-{meant}")))
    assert {text: read_date(text, CHRISTMAS, "nl").exact for text in typed} == dict.fromkeys(typed, day)


@pytest.mark.parametrize(
    ("text", "offers"),
    [
        ("22", ["01-22", "12-22"]),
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
    assert read_date(text, CHRISTMAS, "nl").exact is None
    assert read(text, CHRISTMAS) == [f"2026-{offer}" for offer in offers]


def test_a_lone_number_is_exact_where_it_can_mean_only_one_day():
    for text, today in (("32", CHRISTMAS), ("22", 25), ("22", 10)):
        assert read_date(text, today, "en").exact == Span(Period.TODAY, int(text))


@pytest.mark.parametrize(
    ("typed", "period", "first"),
    [
        (["last week", "Previous week", "last week · 14–20 Dec 2026"], Period.WEEK, "12-14"),
        (["this week"], Period.WEEK, "12-21"),
        (["last month", "Nov 2026", "2026 November", "november", "2026-11", "11/2026"], Period.MONTH, "11-01"),
        (["March", "March 2026", "9 months ago"], Period.MONTH, "03-01"),
        (["Nov 26"], Period.TODAY, "11-26"),
    ],
)
def test_a_week_or_a_month_is_read_as_that_period(typed, period, first):
    span = Span.around(period, day_of(date.fromisoformat(f"2026-{first}")))
    assert {text: read_date(text, CHRISTMAS, "en").exact for text in typed} == dict.fromkeys(typed, span)
