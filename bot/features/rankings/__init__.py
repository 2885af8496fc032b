"""A server's rankings, and a player's statistics."""

from functools import partial

from bot.chat.feature import Feature
from bot.features.rankings import handlers
from bot.features.rankings.screens.actions import REFUSALS, Action

FEATURE = Feature(
    commands=[handlers.leaderboard, handlers.stats],
    buttons={
        Action.RANKING_DATE: handlers.of_date,
        Action.RANKING_SPAN: handlers.span_page,
        Action.RANKING_SPAN_BOARD: handlers.pick_past_board,
        Action.RANKING_BOARD: handlers.pick_board,
        Action.RANKING: handlers.page,
        Action.RANKING_PERIOD: partial(handlers.page, number=0),
        Action.RANKING_EXPORT: handlers.export,
    },
    refusals=REFUSALS,
)
