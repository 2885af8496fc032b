"""What holds for all typed input, in every language."""

from datetime import date

import pytest
from babel import Locale
from babel.dates import format_date, format_skeleton
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core.typed.dates import read_date
from bot.core.typed.reading import Reading
from bot.core.typed.times import read_minute, read_start
from bot.core.typed.zone_names import all_zones
from bot.core.typed.zones import read_zone
from bot.locales import LANGUAGES
from data.periods import Period, Span, date_of, day_of
from tests.bot.core.typed.test_dates import CHRISTMAS, TODAY, read
from tests.bot.core.typed.test_times import start
from tests.bot.core.typed.test_zones import NOW

EVERY_LANGUAGE = sorted({*LANGUAGES, "de", "fr", "es", "pt_BR", "it", "pl", "ru", "tr", "ja", "ko"})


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
    "en": "yesterday|3 days ago|6 Mar|last week|last month|friday 8pm|tomorrow at 19:30|in 2 hours|5 jan 19:00",
    "nl": "gisteren|3 dagen geleden|6 mrt|vorige week|vorige maand|vrijdag 20:00|morgen 19u30|over 2 uur"
    "|5 jan om 19 uur",
    "de": "gestern|vor 3 Tagen|6. März|letzte Woche|letzten Monat|am Freitag um 8 Uhr abends|morgen 19:30|in 2 Stunden"
    "|5. Jan. 19 Uhr",
    "fr": "hier|il y a 3 jours|le 6 mars|la semaine dernière|le mois dernier|vendredi à 20h|demain 19h30|dans 2 heures"
    "|5 janv. à 7h du soir",
    "es": "ayer|hace 3 días|6 de marzo|la semana pasada|el mes pasado|el viernes a las 8 de la tarde|mañana 19:30"
    "|en 2 horas|5 de enero a las 19",
    "pt_BR": "ontem|há 3 dias|6 de março|semana passada|mês passado|sexta às 8 da noite|amanhã 19h30|daqui a 2 horas"
    "|5 de janeiro às 19h",
    "it": "ieri|3 giorni fa|6 marzo|la settimana scorsa|il mese scorso|venerdì alle 8 di sera|domani alle 19.30"
    "|tra 2 ore|5 gen ore 19",
    "pl": "wczoraj|3 dni temu|6 marca|w zeszlym tygodniu|zeszły miesiąc|w piątek o 8 wieczorem|jutro 19:30|za 2 godziny"
    "|5 stycznia o 19",
    "ru": "вчера|3 дня назад|6 марта|на прошлой неделе|прошлый месяц|в пятницу в 8 вечера|завтра в 19:30|через 2 часа"
    "|5 января 19:00",
    "tr": "dün|3 gün önce|6 Mart|geçen hafta|geçen ay|Cuma akşam 8'de|YARIN 19.30|2 saat sonra|5 Ocak saat 19",
    "ja": "昨日|3日前|3月6日|先週|先月|金曜日の午後8時|明日19時半|２時間後|1/5(火) 19時",
    "ko": "어제|3일 전|3월 6일|지난주|지난달|금요일 오후 8시|내일 19시 30분|2시간 후|1월 5일 저녁 7시",
}


@pytest.mark.parametrize("language", EVERY_LANGUAGE)
@pytest.mark.parametrize("in_english", [False, True])
async def test_each_language_reads_its_own_words_and_english(language, in_english):
    typed = _IN_EACH_LANGUAGE["en" if in_english else language].split("|")
    days = [Span(Period.TODAY, day) for day in (CHRISTMAS - 1, CHRISTMAS - 3, day_of(date(2026, 3, 6)))]
    periods = [Span.around(period, CHRISTMAS).before for period in (Period.WEEK, Period.MONTH)]
    assert [read_date(text, CHRISTMAS, language).exact for text in typed[:5]] == days + periods
    starts = ["01-01 20:00", "12-30 19:30", "12-29 17:00", "01-05 19:00"]
    assert [await start(text, language=language) for text in typed[5:]] == starts


async def test_one_language_does_not_change_anothers_reading():
    assert read("mar", CHRISTMAS, "fr")[0] == "2026-12-22"
    assert (await read_zone("Allemagne", NOW, "fr")).exact == "Europe/Berlin"
    assert read_date("mar", CHRISTMAS, "en").exact == Span(Period.MONTH, 2)
    assert read("6 Mar", language="en") == ["2026-03-06"]
    assert read("hier", language="en") == read("vandaag", language="de") == []
    assert (await read_zone("Allemagne", NOW, "en")).meanings == ()


def test_a_language_without_listed_words_is_read_by_cldr_alone():
    assert read("14 maaliskuuta", language="fi") == read("95 päivää sitten", language="fi") == ["2026-03-14"]


async def test_text_past_the_limit_is_refused():
    assert read_date("today".ljust(100), TODAY, "en").sure
    assert read_date("today".ljust(101), TODAY, "en") == Reading()
    assert await read_start("8pm".ljust(101), NOW, "UTC", "en") == Reading()
    assert await read_zone("UTC".ljust(101), NOW, "en") == Reading()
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
    assert all(moment.tzinfo for moment in (await read_start(text, NOW, "Europe/Amsterdam", language)).meanings)
    assert set((await read_zone(text, NOW, language)).meanings) <= all_zones()
