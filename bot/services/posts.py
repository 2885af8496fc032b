"""What the bot posts in a server by itself."""

from dataclasses import dataclass

from bot.services.actor import Clock
from bot.services.standings import Standings
from data import Database


@dataclass(frozen=True)
class Posts:
    database: Database
    clock: Clock
    standings: Standings
