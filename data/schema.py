"""Every table, whichever features the bot has. Importing a module below adds its tables to `metadata`.

Tests compare this list with the package, and the tables with the migrations.
"""

import data.champions
import data.claims
import data.dailies
import data.day_tables
import data.duel_pings
import data.duels
import data.facts
import data.games
import data.outbox
import data.players
import data.puzzles
import data.race_rounds
import data.race_wins
import data.races
import data.rankings.tables
import data.reminders
import data.replacements
import data.reviews
import data.servers
import data.shares
import data.sightings
import data.tallies
import data.timers
import data.tutorials
import data.votes  # noqa: F401
from data.columns import metadata

__all__ = ["metadata"]
