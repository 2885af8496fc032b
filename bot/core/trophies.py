"""What a player has won, which each feature counts for itself."""

from collections.abc import Mapping
from enum import StrEnum, auto

from bot.core.events import Event
from data import Session


class Trophy(StrEnum):
    TITLE = auto()
    RACE_WIN = auto()


TROPHIES: Event[[Session, int], Mapping[Trophy, int]] = Event()
"""Asks what the player with this ID has won anywhere. Others see the answer, so nothing undecided may count."""
