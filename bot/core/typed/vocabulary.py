"""Turns the words of a typed date or time into terms that are the same in every language.

`vrijdag om 20:00` becomes `weekday=4 at 20:00`. The words are from CLDR and `vocabulary.toml`, which lists the terms.
"""

import re
import tomllib
from collections.abc import Callable, Iterator
from datetime import timedelta
from functools import cache
from importlib.resources import files
from itertools import islice, product
from math import inf

from babel import Locale
from babel.dates import format_timedelta

from bot.core.typed.reading import MAX_LENGTH, Reading, T, exact_if_one, misspelt, offered, unaccented

Vocabulary = dict[str, tuple[str, ...]]
"""A vocabulary maps a phrase to its possible terms. A 0 in a phrase is any number, which fills `{}` in the terms."""

_CLOCK = r"(?<![\d:])(?<!\d\.)\d\d?[:.][0-5]\d(?::00)?(?![.:]?\d)"
# Japanese and Korean join their words, so each of their characters is a token. A bracket ends a phrase: `3/2(月)`.
_TOKEN = re.compile(rf"{_CLOCK}|\d+|[^\W\d_\u3040-\ud7af]+|[^\W_]|[#(]")
_DOUBT = "?"
_LIKENESS = 0.8
_LONGEST_PHRASE = 6
_MOST_TRANSLATIONS = 32
_UNIT_DAYS = {"minute": 1 / 1440, "hour": 1 / 24, "day": 1, "week": 7, "month": 30}


def phrase_key(phrase: str) -> str:
    """A phrase as a vocabulary lists it: its tokens, without accents, capitals or punctuation."""
    return " ".join(_TOKEN.findall(unaccented(phrase)))


def _cldr_phrases(locale: Locale) -> Iterator[tuple[str, str]]:
    for context, width in product(("format", "stand-alone"), ("wide", "abbreviated")):
        yield from ((name, f"month={n}") for n, name in locale.months[context][width].items())
        yield from ((name, f"weekday={n}") for n, name in locale.days[context][width].items())
        yield from ((name, part.rstrip("12")) for part, name in locale.day_periods[context][width].items())
    # These three numbers bring out every plural form. Some languages spell the smaller ones in words.
    for (unit, days), n, sign, width in product(_UNIT_DAYS.items(), (1, 2, 5), (1, -1), ("long", "short")):
        phrase = format_timedelta(timedelta(sign * n * days), unit, inf, True, width, locale)  # type: ignore[arg-type]
        yield phrase.replace(str(n), "0"), f"{unit}s={'-' if sign < 0 else ''}{'{}' if str(n) in phrase else n}"


@cache
def vocabulary(language: str) -> Vocabulary:
    """The phrases of English and of the player's language, whose meanings come first."""
    known = {} if language == "en" else dict(vocabulary("en"))
    for phrase, terms in _cldr_phrases(Locale.parse(language)):
        known[phrase_key(phrase)] = tuple(dict.fromkeys((terms, *known.get(phrase_key(phrase), ()))))
    listed: Vocabulary = {}
    tables = tomllib.loads(files(__package__).joinpath("vocabulary.toml").read_text("utf-8"))
    for terms, phrases in tables.get(language.partition("_")[0], {}).items():
        for key in map(phrase_key, phrases.split(", ")):
            listed[key] = (*listed.get(key, ()), terms)
    return known | listed


def _unlisted(token: str, known: Vocabulary) -> tuple[str, ...]:
    """The terms for a number, for the start of a name such as `Thurs`, or for a misspelling."""
    if token[0].isdecimal():
        # `14.03` is a time or a date.
        return tuple(dict.fromkeys((token.replace(".", ":"), token.replace(".", " "))))
    if len(token) < 3:
        return ()
    words = [word for word in known if " " not in word]
    begun = {terms for word in words if word.startswith(token) for terms in known[word]}
    if len(begun) == 1 and min(begun).startswith(("month=", "weekday=")):
        return tuple(begun)
    close = [terms for word in misspelt(token, words, _LIKENESS)[:1] for terms in known[word]]
    return tuple(f"{terms} {_DOUBT}" for terms in sorted(begun) or close) if len(begun) <= 1 else ()


def _translations(tokens: list[str], known: Vocabulary) -> Iterator[tuple[str, ...]]:
    """The terms that each phrase of a text may stand for, in order. The longest known phrase is taken first."""
    while tokens:
        for size in range(_LONGEST_PHRASE, 0, -1):
            phrase = " ".join(tokens[:size])
            if meanings := known.get(phrase) or known.get(re.sub(r"\b\d{1,4}\b", "0", phrase)):
                break
        numbers = [token for token in tokens[:size] if token.isdecimal()]
        yield tuple(terms.format(*numbers) for terms in meanings) if meanings else _unlisted(tokens[0], known)
        tokens = tokens[size:]


def read_terms(text: str, language: str, read: Callable[[str], Reading[T]]) -> Reading[T]:
    """Read every possible translation of a text, as Spanish `mar` is a month and a weekday. Exact readings win."""
    if len(text) > MAX_LENGTH or re.match(r"\s*[-+−]", text := unaccented(text)):
        return Reading()
    readings = []
    for choice in islice(product(*_translations(_TOKEN.findall(text), vocabulary(language))), _MOST_TRANSLATIONS):
        terms = " ".join(choice)
        reading = read(" ".join(terms.replace(_DOUBT, "").split()))
        readings.append(offered(reading.meanings) if _DOUBT in terms else reading)
    exact = exact_if_one(reading.meanings[0] for reading in readings if reading.sure)
    return exact if exact.meanings else offered(meaning for reading in readings for meaning in reading.meanings)
