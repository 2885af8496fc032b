"""What a player has won, which each feature counts for itself."""

from collections.abc import Callable
from typing import NamedTuple

from bot.core.events import Event
from bot.locales import Words
from data import Session


class Winnings(NamedTuple):
    titles: int
    """The feature's champion titles, which are added to the player's others."""
    wins: int
    name_wins: Callable[[Words, int], str]
    """Puts the number of the feature's own wins into words, with its emoji."""


WINNINGS: Event[[Session, int], Winnings] = Event()
"""Asks what the player with this ID has won anywhere. Others see the answer, so nothing undecided may count."""
