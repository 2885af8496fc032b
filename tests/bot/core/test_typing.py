from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from babel import Locale
from babel.dates import format_date, format_skeleton
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core.typed.dates import read_date
from bot.core.typed.reading import Reading
from bot.core.typed.times import read_minute, read_start
from bot.core.typed.zone_names import _PLACES, all_zones
from bot.core.typed.zones import find_zones, read_zone, zone_label
from bot.locales import LANGUAGES
from data.periods import Period, Span, date_of, day_of

TODAY = day_of(date(2026, 6, 17))
CHRISTMAS = day_of(date(2026, 12, 25))
NOW = datetime(2026, 1, 1, tzinfo=UTC)
AMSTERDAM = ZoneInfo("Europe/Amsterdam")
TUESDAY = datetime(2026, 12, 29, 15, tzinfo=AMSTERDAM)
EVERY_LANGUAGE = sorted({*LANGUAGES, "de", "fr", "es", "pt_BR", "it", "pl", "ru", "tr", "ja", "ko"})


def read(text, today=TODAY, language="nl"):
    """In Dutch unless told otherwise, because English is read in every language."""
    return [date_of(day).isoformat() for span in read_date(text, today, language).meanings for day in span.days]


def start(text, now=TUESDAY, language="en"):
    """The exact moment, or else a list of those offered."""
    reading = read_start(text, now.astimezone(UTC), "Europe/Amsterdam", language)
    moments = [f"{moment:%m-%d %H:%M}" for moment in reading.meanings]
    return moments[0] if reading.sure else moments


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


@pytest.mark.parametrize("text", ["", "soon", "31/2", "13/13", "-5", "1 2 3 4", "9" * 30, "²³x", "9:15", "May June"])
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
    assert read_minute(text, "nl") == minute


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
        ("3/4", ["04-03", "03-04"]),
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


@pytest.mark.parametrize("language", EVERY_LANGUAGE)
def test_labels_and_written_dates_read_back(language):
    locale = Locale.parse("en_GB" if language == "en" else language)
    # Steps of five days reach every weekday in nearly every month.
    for day in range(1, 400, 5):
        dated, month = (format_skeleton(skeleton, date_of(day), locale=locale) for skeleton in ("yMMMEd", "yMMMM"))
        for text in (f"#{day} · {dated}", *(format_date(date_of(day), form, locale) for form in ("long", "full"))):
            assert read_date(text, 400, language).exact == Span(Period.TODAY, day), text
        assert read_date(month, 400, language).exact == Span.around(Period.MONTH, day), month


_IN_EACH_LANGUAGE = {
    "en": "yesterday|3 days ago|6 Mar|last week|last month|friday 8pm|tomorrow at 9:30|in 2 hours|5 jan 19:00",
    "nl": "gisteren|3 dagen geleden|6 mrt|vorige week|vorige maand|vrijdag 20:00|morgen 9u30|over 2 uur"
    "|5 jan om 19 uur",
    "de": "gestern|vor 3 Tagen|6. März|letzte Woche|letzten Monat|am Freitag um 8 Uhr abends|morgen 9:30|in 2 Stunden"
    "|5. Jan. 19 Uhr",
    "fr": "hier|il y a 3 jours|le 6 mars|la semaine dernière|le mois dernier|vendredi à 20h|demain 9h30|dans 2 heures"
    "|5 janv. à 7h du soir",
    "es": "ayer|hace 3 días|6 de marzo|la semana pasada|el mes pasado|el viernes a las 8 de la tarde|mañana 9:30"
    "|en 2 horas|5 de enero a las 19",
    "pt_BR": "ontem|há 3 dias|6 de março|semana passada|mês passado|sexta às 8 da noite|amanhã 9h30|daqui a 2 horas"
    "|5 de janeiro às 19h",
    "it": "ieri|3 giorni fa|6 marzo|la settimana scorsa|il mese scorso|venerdì alle 8 di sera|domani alle 9.30"
    "|tra 2 ore|5 gen ore 19",
    "pl": "wczoraj|3 dni temu|6 marca|w zeszlym tygodniu|zeszły miesiąc|w piątek o 8 wieczorem|jutro 9:30|za 2 godziny"
    "|5 stycznia o 19",
    "ru": "вчера|3 дня назад|6 марта|на прошлой неделе|прошлый месяц|в пятницу в 8 вечера|завтра в 9:30|через 2 часа"
    "|5 января 19:00",
    "tr": "dün|3 gün önce|6 Mart|geçen hafta|geçen ay|Cuma akşam 8'de|YARIN 9.30|2 saat sonra|5 Ocak saat 19",
    "ja": "昨日|3日前|3月6日|先週|先月|金曜日の午後8時|明日9時半|２時間後|1/5(火) 19時",
    "ko": "어제|3일 전|3월 6일|지난주|지난달|금요일 오후 8시|내일 9시 30분|2시간 후|1월 5일 저녁 7시",
}


@pytest.mark.parametrize("language", EVERY_LANGUAGE)
@pytest.mark.parametrize("in_english", [False, True])
def test_each_language_reads_its_own_words_and_english(language, in_english):
    typed = _IN_EACH_LANGUAGE["en" if in_english else language].split("|")
    days = [Span(Period.TODAY, day) for day in (CHRISTMAS - 1, CHRISTMAS - 3, day_of(date(2026, 3, 6)))]
    periods = [Span.around(period, CHRISTMAS).before for period in (Period.WEEK, Period.MONTH)]
    assert [read_date(text, CHRISTMAS, language).exact for text in typed[:5]] == days + periods
    starts = ["01-01 20:00", "12-30 09:30", "12-29 17:00", "01-05 19:00"]
    assert [start(text, language=language) for text in typed[5:]] == starts


async def test_one_language_does_not_change_anothers_reading():
    assert read("mar", CHRISTMAS, "fr")[0] == "2026-12-22"
    assert (await read_zone("Allemagne", NOW, "fr")).exact == "Europe/Berlin"
    assert read_date("mar", CHRISTMAS, "en").exact == Span(Period.MONTH, 2)
    assert read("6 Mar", language="en") == ["2026-03-06"]
    assert read("hier", language="en") == read("vandaag", language="de") == []
    assert (await read_zone("Allemagne", NOW, "en")).meanings == ()


def test_a_language_without_listed_words_is_read_by_cldr_alone():
    assert read("14 maaliskuuta", language="fi") == read("95 päivää sitten", language="fi") == ["2026-03-14"]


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


async def test_text_past_the_limit_is_refused():
    assert read_date("today".ljust(100), TODAY, "en").sure
    assert read_date("today".ljust(101), TODAY, "en") == Reading()
    assert read_start("8pm".ljust(101), NOW, "UTC", "en") == await read_zone("UTC".ljust(101), NOW, "en") == Reading()
    assert read_minute("8pm".ljust(101), "en") is None


_PIECES = ["#", " ", "·", "/", ":", ".", "+", "0", "1", "31", "9999", "2026", "٢", "mon", "march", "th", "utc", "{}"]
_PIECES += ["days ago", "months ago", "in ", "hours", "pm", "noon", "next", "last week", "20:00", "日", "月"]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(
    st.text(max_size=20) | st.lists(st.sampled_from(_PIECES), max_size=7).map("".join),
    st.sampled_from(["en", "nl", "ja"]),
)
async def test_whatever_is_typed_gives_real_dates_times_and_zones(text, language):
    assert all(day_of(date_of(span.days[0])) == span.days[0] for span in read_date(text, TODAY, language).meanings)
    assert read_minute(text, language) in (None, *range(24 * 60))
    assert all(moment.tzinfo is AMSTERDAM for moment in read_start(text, NOW, "Europe/Amsterdam", language).meanings)
    assert set((await read_zone(text, NOW, language)).meanings) <= all_zones()
