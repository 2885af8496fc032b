"""The features that the bot is built from. Each folder's `__init__.py` says what its feature adds."""

from bot.features import (
    account,
    admin,
    champions,
    coaching,
    daily,
    day_table,
    duels,
    learning,
    play,
    races,
    rankings,
    reminders,
    stats,
    together,
)

FEATURES = (
    play.FEATURE,
    coaching.FEATURE,
    learning.FEATURE,
    rankings.FEATURE,
    daily.FEATURE,
    champions.FEATURE,
    day_table.FEATURE,
    duels.FEATURE,
    races.FEATURE,
    together.FEATURE,
    stats.FEATURE,
    reminders.FEATURE,
    account.FEATURE,
    admin.FEATURE,
)
"""A feature imports only those before it, and the listeners of an event are called in this order."""
