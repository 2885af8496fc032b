"""Every service, on one database and one clock."""

from bot.services.accounts import Accounts
from bot.services.actor import Clock
from bot.services.admin import Admin
from bot.services.assistance import Assistance
from bot.services.daily import Dailies
from bot.services.dealing import Dealing
from bot.services.duelling import Duelling
from bot.services.endings import Endings
from bot.services.export import Exports
from bot.services.history import Histories
from bot.services.playing import Playing
from bot.services.posts import Posts
from bot.services.puzzles import Puzzles
from bot.services.races import Races
from bot.services.reminders import Reminders
from bot.services.reviewing import Reviewing
from bot.services.schedule import Schedule
from bot.services.sightings import Sightings
from bot.services.standings import Standings
from bot.services.voting import Voting
from bot.services.workers import Workers
from data import Database


class Services:
    def __init__(self, database: Database, clock: Clock) -> None:
        self.database = database
        self.clock = clock
        self.workers = Workers()
        self.sightings = Sightings(database, clock)
        self.accounts = Accounts(database, clock, self.sightings)
        self.admin = Admin(database, clock)
        self.dealing = Dealing(database, clock)
        self.duelling = Duelling(database, clock)
        self.exports = Exports(database, clock)
        self.history = Histories(database, clock)
        self.playing = Playing(database, clock, self.sightings)
        self.races = Races(database, clock)
        self.reminders = Reminders(database, clock)
        self.standings = Standings(database, clock)
        self.assistance = Assistance(database, clock, self.playing, self.workers)
        self.dailies = Dailies(database, clock, self.workers)
        self.endings = Endings(database, clock)
        self.posts = Posts(database, clock, self.workers)
        self.puzzles = Puzzles(database, clock, self.workers)
        self.reviewing = Reviewing(database, clock, self.playing, self.workers)
        self.schedule = Schedule(database, clock)
        self.voting = Voting(database, clock, self.workers)
