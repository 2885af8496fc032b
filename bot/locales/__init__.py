"""Message catalogues. English is the text in the code; each other language is a `.po` file in this folder."""

import gettext
import io
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from functools import cache
from pathlib import Path

from babel import Locale
from babel.dates import format_skeleton
from babel.lists import format_list
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import format_decimal, format_percent
from babel.units import format_unit

FOLDER = Path(__file__).parent
ENGLISH = "en"
LANGUAGES = (ENGLISH, *sorted(path.stem for path in FOLDER.glob("*.po")))
AT_START = "Read at start."
"""`read_at_start` reads only the catalogue's entries that have this comment."""
_UNITS = {"day": 86_400, "hour": 3600, "minute": 60, "second": 1}


class Words:
    """One language. Call it `t`, which is the name that `scripts/messages.py` looks for."""

    def __init__(self, language: str) -> None:
        self.language = language
        self.locale = Locale.parse("en_GB" if language == ENGLISH else language)
        self._catalogue = gettext.NullTranslations()
        if language != ENGLISH:
            # Compiled in memory, so that no built file can fall behind its source.
            compiled = io.BytesIO()
            with (FOLDER / f"{language}.po").open("rb") as source:
                write_mo(compiled, read_po(source))
            self._catalogue = gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))

    def __call__(self, message: str, /, **values: object) -> str:
        return self._catalogue.gettext(message).format(**values)

    def plural(self, one: str, many: str, n: int, /, **values: object) -> str:
        return self._catalogue.ngettext(one, many, n).format(n=self.number(n) if n > 999 else n, **values)

    def in_context(self, context: str, message: str, /, **values: object) -> str:
        """Translate an English word that has several meanings. `context` tells the translator which is meant."""
        return self._catalogue.pgettext(context, message).format(**values)

    def join(self, items: Iterable[object]) -> str:
        return format_list([str(item) for item in items], locale=self.locale)

    def date(self, day: date, skeleton: str = "yMMMd") -> str:
        """A date with the fields that a CLDR skeleton names, in the language's own order and punctuation."""
        return format_skeleton(skeleton, datetime.combine(day, time()), locale=self.locale)

    def clock(self, moment: time) -> str:
        return format_skeleton("Hm", datetime.combine(date(2000, 1, 1), moment), locale=self.locale)

    def duration(self, length: timedelta) -> str:
        """A length of time, in the largest unit that gives a whole number."""
        seconds = round(length.total_seconds())
        unit = next(unit for unit, size in _UNITS.items() if seconds % size == 0)
        return format_unit(seconds // _UNITS[unit], f"duration-{unit}", locale=self.locale)

    def number(self, value: float, pattern: str = "#,##0") -> str:
        return format_decimal(value, pattern, locale=self.locale)

    def percent(self, share: float) -> str:
        return format_percent(share, locale=self.locale)

    def tenths(self, value: float) -> str:
        return self.number(value, "0.0")


def language_of(*wishes: str | None) -> str:
    """The first of some languages or Discord locales that has a catalogue, else English."""
    for wish in filter(None, wishes):
        for name in (wish.replace("-", "_"), wish.partition("-")[0]):
            if name in LANGUAGES:
                return name
    return ENGLISH


@cache
def _words(language: str) -> Words:
    return Words(language)


def words(*wishes: str | None) -> Words:
    return _words(language_of(*wishes))


def translatable(message: str) -> str:
    """Put a message in the catalogue now, to be translated where it is shown."""
    return message


@cache
def read_at_start(language: str) -> dict[str, str]:
    """The translations that are needed before anyone uses a language: its name, and the commands' descriptions."""
    entries = [] if language == ENGLISH else (FOLDER / f"{language}.po").read_text(encoding="utf-8").split("\n\n")
    early = read_po(io.StringIO("\n\n".join(entry for entry in entries if AT_START in entry)))
    return {str(entry.id): str(entry.string) for entry in early if entry.id and entry.string and not entry.fuzzy}


def language_name(language: str) -> str:
    # Translators: the name of your language in your language, not the word for English.
    name = translatable("English")
    return read_at_start(language).get(name, name if language == ENGLISH else language)
