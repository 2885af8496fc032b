"""Deal codes and the decks that they stand for."""

import hashlib
import unicodedata
from collections import Counter
from collections.abc import Iterable

from engine.cards import CARDS, Card

MAX_CODE_LENGTH = 64
_ALL = frozenset(CARDS)


class InvalidCode(ValueError):
    """The text cannot be a deal code."""


class InvalidDeck(ValueError):
    """The cards are not the 40 cards, once each."""


def normalise_code(text: str) -> str:
    """The one spelling of a deal code: NFKC, case-folded, with single spaces between its words."""
    code = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    if not 1 <= len(code) <= MAX_CODE_LENGTH:
        raise InvalidCode(f"A deal code has 1 to {MAX_CODE_LENGTH} characters; this one has {len(code)}.")
    if any(unicodedata.category(character) == "Cs" for character in code):
        raise InvalidCode("A deal code must be valid Unicode text.")
    return code


def deal(code: str) -> tuple[Card, ...]:
    """The deck of a deal code. Players share codes, so this order must never change."""
    code = normalise_code(code)
    return tuple(sorted(CARDS, key=lambda card: hashlib.sha256(f"{code}:{card}".encode()).digest()))


def checked_deck(cards: Iterable[Card]) -> tuple[Card, ...]:
    """Return the cards as a deck, or raise `InvalidDeck` with a reason that never shows their order."""
    deck = tuple(cards)
    for card in deck:
        if not isinstance(card, Card):
            raise InvalidDeck(f"A deck holds Card values, not {type(card).__name__}. Use Card.parse to read text.")
    if len(deck) == len(CARDS) and frozenset(deck) == _ALL:
        return deck
    counts = Counter(deck)
    faults = [f"it has {len(deck)} cards"] if len(deck) != len(CARDS) else []
    if repeated := [str(card) for card in CARDS if counts[card] > 1]:
        faults.append(f"it repeats {' '.join(repeated)}")
    if missing := [str(card) for card in CARDS if not counts[card]]:
        faults.append(f"it lacks {' '.join(missing)}")
    raise InvalidDeck(f"A deck is the {len(CARDS)} cards, once each: {'; '.join(faults)}.")
