"""Every service, on one database and one clock."""

from bot.services.dealing import Dealing
from bot.services.playing import Playing
from bot.services.seat import Clock
from data import Database


class Services:
    def __init__(self, database: Database, clock: Clock) -> None:
        self.database = database
        self.clock = clock
        self.dealing = Dealing(database, clock)
        self.playing = Playing(database, clock)
