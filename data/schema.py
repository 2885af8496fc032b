"""Every table, whichever features the bot has. Tests compare this list with the package and with the migrations."""

from data import (
    champions,
    dailies,
    day_tables,
    duel_pings,
    duels,
    facts,
    games,
    outbox,
    players,
    puzzles,
    race_rounds,
    races,
    reminders,
    replacements,
    reviews,
    servers,
    shard_leases,
    shares,
    sightings,
    tallies,
    timers,
    tutorials,
    votes,
)
from data.columns import metadata
from data.rankings import tables as rankings

MODULES = (
    champions,
    dailies,
    day_tables,
    duel_pings,
    duels,
    facts,
    games,
    outbox,
    players,
    puzzles,
    race_rounds,
    races,
    rankings,
    reminders,
    replacements,
    reviews,
    servers,
    shard_leases,
    shares,
    sightings,
    tallies,
    timers,
    tutorials,
    votes,
)
"""The modules that define tables."""

__all__ = ["MODULES", "metadata"]
