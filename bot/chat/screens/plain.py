"""Escapes players' text, so that it cannot ping, format, link, or affect the text that follows it."""

import re
import unicodedata
from datetime import datetime
from functools import lru_cache

import regex

_BREAK = "\u200b"
_ISOLATE, _END_ISOLATE = "\u2068", "\u2069"
_JOINERS = "\u200c\u200d"
_MARKUP = re.compile(r"[\\*_~`|<>\[\]()#\-+]")
_STARTS_LINK_OR_PING = re.compile(r"[@:.<]")
_MARK_PILE = 3
# The flags of England, Scotland and Wales are a black flag and invisible tags. Any other character stands alone.
_FLAG_OR_CHARACTER = re.compile("\U0001f3f4[\U000e0061-\U000e007a]{5}\U000e007f|.")
_GRAPHEME = regex.compile(r"\X")
# Unicode classes these as letters or symbols, but they are invisible: Hangul fillers, the Braille blank and more.
_BLANKS = frozenset("\u115f\u1160\u3164\uffa0\u2800\ufffc\U0001d159\U00013441\U00013442" + _JOINERS)


def _visible(text: str, limit: int) -> str:
    """The text cut to length, without control characters, direction overrides, line breaks or towers of accents."""
    kept: list[str] = []
    marks = 0
    for character in _FLAG_OR_CHARACTER.findall(" ".join(text.split())):
        category = unicodedata.category(character[0])
        marks = marks + 1 if category[0] == "M" else 0
        if marks <= _MARK_PILE and (category not in ("Cc", "Cf", "Cs") or character in _JOINERS):
            kept.append(character)
    shown = "".join(kept).strip()
    if all(character in _BLANKS or unicodedata.category(character)[0] in "MZ" for character in shown[:limit]):
        return "?"
    if len(shown) <= limit:
        return shown
    whole = max(grapheme.start() for grapheme in _GRAPHEME.finditer(shown[:limit]))
    return shown[:whole] + "…"


def _isolated(text: str) -> str:
    """The text, isolated if it runs right to left, so that it does not drag the numbers beside it along."""
    right_to_left = any(unicodedata.bidirectional(character) in ("R", "AL", "AN") for character in text)
    return f"{_ISOLATE}{text}{_END_ISOLATE}" if right_to_left else text


def label(text: str, limit: int = 32) -> str:
    """A player's text for a menu or alt text, where Discord applies no formatting."""
    return _isolated(_visible(text, limit))


# The result is cached, because a player's name heads every board.
@lru_cache(maxsize=1024)
def plain(text: str, limit: int = 32) -> str:
    """Shorten and escape a player's text, so that a message shows it as it is."""
    escaped = _MARKUP.sub(r"\\\g<0>", _visible(text, limit))
    return _isolated(_STARTS_LINK_OR_PING.sub(rf"\g<0>{_BREAK}", escaped))


def verbatim(text: str, limit: int = 64) -> str:
    """A player's text that must survive being copied, such as a deal code."""
    shown = _visible(text, limit)
    # A command's name in backticks would be turned into a mention of that command.
    return plain(text, limit) if "`" in shown or shown.startswith("/") else _isolated(f"`{shown}`")


def timestamp(moment: datetime, style: str = "R") -> str:
    """A time that each reader sees in their own zone and language: `R` is relative, `t` a time, `d` a date."""
    return f"<t:{int(moment.timestamp())}:{style}>"
