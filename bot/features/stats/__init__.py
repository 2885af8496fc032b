"""`/stats`: a player's average, streak and trophies, over their month of dailies."""

from bot.chat.feature import Feature
from bot.features.stats import handlers, samples
from bot.features.stats.screens import Action

FEATURE = Feature(
    commands=[handlers.stats],
    buttons={Action.MONTH: handlers.turn_page, Action.SHARE: handlers.share},
    sample_screens=samples.screens,
)
