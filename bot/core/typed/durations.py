"""Lengths of time as people type them: `in 3 days`, `in 1h30m`, `1,5 Stunden` or `1時間30分後`."""

import re
from datetime import UTC, datetime, timedelta
from functools import cache
from itertools import product

from babel import Locale
from babel.units import format_unit

from bot.core.typed.reading import Reading, unaccented
from bot.core.typed.vocabulary import phrase_key, vocabulary

_UNITS = ("minute", "hour", "day", "week")
_AMOUNT = re.compile(r"(?<!\d)(\d{1,4}(?:[.,]\d\d?)?)(?!\d)")


@cache
def _unit_names(language: str) -> dict[str, str]:
    """The unit that each word after a number stands for, in English and in the player's language."""
    names = {"mins": "minute", "hrs": "hour"} if language == "en" else dict(_unit_names("en"))
    for unit, n, width in product(_UNITS, (1, 2, 5), ("long", "short", "narrow")):
        names[phrase_key(format_unit(n, f"duration-{unit}", width, locale=language).replace(str(n), ""))] = unit  # type: ignore[arg-type]
    return names


@cache
def _future_phrases(language: str) -> tuple[set[str], dict[str, str]]:
    """The words that open phrases such as `in 2 hours`, and the unit that each ending of such a phrase names."""
    openings, endings = set(), {}
    for (phrase, meanings), unit in product(vocabulary(language).items(), _UNITS):
        if f"{unit}s={{}}" in meanings:
            opening, _, ending = phrase.partition("0")
            openings.add(opening.strip())
            endings[ending.strip()] = unit
    return openings, endings


def read_from_now(text: str, now: datetime, language: str) -> Reading[datetime]:
    """Read a duration, and add it to `now`. It is exact only with a word such as `in`: `2h` may be two o'clock."""
    opening, *rest = _AMOUNT.split(unaccented(text))
    (openings, endings), names = _future_phrases(language), _unit_names(language)
    ands = {phrase_key(Locale.parse(each).list_patterns["standard"]["2"].format("", "")) for each in ("en", language)}
    words = [" ".join(word for word in phrase_key(after).split() if word not in ands) for after in rest[1::2]]
    units = [names.get(word) or endings.get(word, "") for word in words]
    if units[-2:] == ["hour", ""] and not words[-1]:
        units[-1], words[-1] = "minute", "minutes"
    known = units and all(units) and len(set(units)) == len(units)
    if not known or phrase_key(opening) not in {"", *openings} or re.search("[-−]", opening):
        return Reading()
    amounts = {f"{unit}s": float(amount.replace(",", ".")) for unit, amount in zip(units, rest[::2], strict=True)}
    # Days and weeks keep the time that the clocks show, also across summer time.
    day = now + timedelta(days=amounts.pop("days", 0), weeks=amounts.pop("weeks", 0))
    return Reading(
        (day.astimezone(UTC) + timedelta(**amounts),), sure=bool(phrase_key(opening)) or words[-1] not in names
    )
