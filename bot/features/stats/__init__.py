"""`/stats` shows a player's average, streak and trophies, above a calendar of their dailies in one month.

Buttons turn to other months, and share a month in the channel.
"""

from bot.chat.feature import Feature
from bot.features.stats import handlers, samples
from bot.features.stats.screens import Action

FEATURE = Feature(
    commands=[handlers.stats],
    buttons={Action.MONTH: handlers.turn_page, Action.SHARE: handlers.share},
    sample_screens=samples.screens,
)
