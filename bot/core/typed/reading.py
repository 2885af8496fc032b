"""What the readers of typed text share: exact input is acted on, a likely meaning is offered, the rest is refused."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Generic, TypeVar

T = TypeVar("T")

MAX_LENGTH = 100
"""Longer text is refused unread. It is also the most that Discord allows in a suggestion."""

_WORD = re.compile(r"[^\W_]+")
_PLAIN_LETTERS = str.maketrans("ıł", "il")


@dataclass(frozen=True, slots=True)
class Reading(Generic[T]):
    meanings: tuple[T, ...] = ()
    """What the text could mean, the likeliest first. With none, it is refused."""
    sure: bool = False

    @property
    def exact(self) -> T | None:
        """The meaning to act on, or None if the player must choose among `meanings`, even if there is only one."""
        return self.meanings[0] if self.sure else None


def offered(meanings: Iterable[T]) -> Reading[T]:
    return Reading(tuple(dict.fromkeys(meanings)))


def exact_if_one(meanings: Iterable[T]) -> Reading[T]:
    distinct = offered(meanings).meanings
    return Reading(distinct, sure=len(distinct) == 1)


def unaccented(text: str) -> str:
    """The text in lower case, with plain letters and digits for their accented and wide forms."""
    text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    # Composing puts Korean syllables together again.
    return unicodedata.normalize("NFC", text).casefold().translate(_PLAIN_LETTERS)


def folded(text: str) -> str:
    """The words of a text without accents, capitals or punctuation, so that spellings of one name are equal."""
    return " ".join(_WORD.findall(unaccented(text)))


def misspelt(typed: str, names: Iterable[str], likeness: float) -> list[str]:
    """The names that the typed text may be a misspelling of. The first letter must be right."""
    return get_close_matches(typed, [name for name in names if name[0] == typed[0]], cutoff=likeness)
