"""The reminder of the daily that a player can ask for."""

from dataclasses import dataclass

from bot.services.actor import Clock
from data import Database


@dataclass(frozen=True)
class Reminders:
    database: Database
    clock: Clock
