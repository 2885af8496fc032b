"""Text from players, made to stay text: no pings, no formatting, no links, and no reach past its own end."""

import re
import unicodedata
from datetime import datetime
from functools import lru_cache

_BREAK = "\u200b"
_ISOLATE, _END_ISOLATE = "\u2068", "\u2069"
_JOINERS = "\u200c\u200d"
_MARKUP = re.compile(r"[\\*_~`|<>\[\]()#\-+]")
_STARTS_LINK_OR_PING = re.compile(r"[@:.<]")
_MARK_PILE = 3
# Letters and symbols by their category, but drawn as nothing: Hangul fillers, and blanks of Braille, music and more.
_BLANKS = frozenset("\u115f\u1160\u3164\uffa0\u2800\ufffc\U0001d159\U00013441\U00013442" + _JOINERS)


def _visible(text: str, limit: int) -> str:
    """The text cut to length, without control characters, direction overrides, line breaks or towers of accents."""
    kept: list[str] = []
    marks = 0
    for character in " ".join(text.split()):
        category = unicodedata.category(character)
        marks = marks + 1 if category[0] == "M" else 0
        if marks <= _MARK_PILE and (category not in ("Cc", "Cf", "Cs") or character in _JOINERS):
            kept.append(character)
    shown = "".join(kept).strip()
    if all(character in _BLANKS or unicodedata.category(character)[0] in "MZ" for character in shown[:limit]):
        return "?"
    return shown if len(shown) <= limit else shown[: limit - 1] + "…"


def _isolated(text: str) -> str:
    """Keeps right-to-left text from dragging the numbers beside it along."""
    right_to_left = any(unicodedata.bidirectional(character) in ("R", "AL", "AN") for character in text)
    return f"{_ISOLATE}{text}{_END_ISOLATE}" if right_to_left else text


def label(text: str, limit: int = 32) -> str:
    """A player's text for a menu or alt text, where Discord applies no formatting."""
    return _isolated(_visible(text, limit))


# A player's name heads every board.
@lru_cache(maxsize=1024)
def plain(text: str, limit: int = 32) -> str:
    """A player's text for a message."""
    escaped = _MARKUP.sub(r"\\\g<0>", _visible(text, limit))
    return _isolated(_STARTS_LINK_OR_PING.sub(rf"\g<0>{_BREAK}", escaped))


def verbatim(text: str, limit: int = 64) -> str:
    """A player's text that must survive being copied, such as a deal code."""
    return plain(text, limit) if "`" in text else _isolated(f"`{_visible(text, limit)}`")


def timestamp(moment: datetime, style: str = "R") -> str:
    """A time that each reader sees in their own zone and language: `R` is relative, `t` a time, `d` a date."""
    return f"<t:{int(moment.timestamp())}:{style}>"
