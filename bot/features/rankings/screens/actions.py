"""This feature's buttons, and its refusals in words."""

from bot.chat.screens.actions import Actions
from bot.chat.screens.refusals import explain
from bot.features.rankings.service.rankings import RankingReason
from bot.locales import translatable


class Action(Actions):
    """The rankings' buttons. `RANKING_SPAN` names one day, week, month or season, and `RANKING` the present one.

    The menu is `RANKING_PERIOD`, and each of its values gives both a board and a period.
    """

    RANKING = "rank"
    RANKING_BOARD = "rankboard"
    RANKING_PERIOD = "rankperiod"
    RANKING_SPAN = "span"
    RANKING_SPAN_BOARD = "spanboard"
    RANKING_DATE = "rankdate"
    RANKING_EXPORT = "csv"


REFUSALS = explain(
    {
        RankingReason.NO_PAST: translatable(
            "A date works only with the Daily and Best rankings, and only for a day, a week, a month or a season."
        ),
    }
)
