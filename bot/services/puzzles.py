"""Puzzles: win within a few shown cards."""

from dataclasses import dataclass

from bot.services.actor import Clock
from bot.services.workers import Workers
from data import Database


@dataclass(frozen=True)
class Puzzles:
    database: Database
    clock: Clock
    workers: Workers
