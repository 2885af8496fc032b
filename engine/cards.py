"""The 40 cards and their notation."""

import unicodedata
from dataclasses import dataclass
from enum import StrEnum

RANKS = range(1, 11)


class Suit(StrEnum):
    SPADES = "S"
    HEARTS = "H"
    DIAMONDS = "D"
    CLUBS = "C"


class UnreadableCard(ValueError):
    """The text names none of the 40 cards."""


@dataclass(frozen=True, slots=True, order=True)
class Card:
    """A rank from 1 (the ace) to 10 and a suit, which never matters to the rules."""

    rank: int
    suit: Suit

    def __post_init__(self) -> None:
        if self.rank not in RANKS or self.suit not in tuple(Suit):
            raise ValueError(f"No card has rank {self.rank!r} and suit {self.suit!r}.")

    @staticmethod
    def parse(text: str) -> "Card":
        """Read a card such as `AS`, `7d` or `10H`."""
        card = _BY_NAME.get(text) or _BY_NAME.get(unicodedata.normalize("NFKC", text).strip().upper())
        if card is None:
            raise UnreadableCard(f"{text!r} is not a card. Write a rank, A or 2 to 10, and one of S, H, D, C.")
        return card

    @property
    def rank_name(self) -> str:
        return "A" if self.rank == 1 else str(self.rank)

    def __str__(self) -> str:
        return f"{self.rank_name}{self.suit}"

    def __repr__(self) -> str:
        return f"<Card {self}>"


CARDS = tuple(Card(rank, suit) for suit in Suit for rank in RANKS)
_BY_NAME = {str(card): card for card in CARDS}
