"""Races: a group on the same fresh deals."""

from dataclasses import dataclass

from bot.services.actor import Clock
from data import Database


@dataclass(frozen=True)
class Races:
    database: Database
    clock: Clock
