"""The rankings of a server or a group, which `/leaderboard` shows.

Timers take players who have left a server off its rankings, and keep the listed streaks up to date. They also excuse
the days on which the bot was down, so that those days break no streak.
"""

from functools import partial

from bot.chat.feature import Feature
from bot.core.restores import RESTORED
from bot.core.scheduler import Job
from bot.features.rankings import handlers, jobs
from bot.features.rankings.screens.actions import REFUSALS, Action
from bot.features.rankings.service.roll_call import ROLL_CALL
from bot.features.rankings.service.upkeep import excuse_lost_time
from data.rankings.participants import RECHECK_TIMER

FEATURE = Feature(
    commands=[handlers.leaderboard],
    buttons={
        Action.RANKING_DATE: handlers.of_date,
        Action.RANKING_SPAN: handlers.span_page,
        Action.RANKING_SPAN_BOARD: handlers.pick_past_board,
        Action.RANKING_BOARD: handlers.pick_board,
        Action.RANKING: handlers.page,
        Action.RANKING_PERIOD: partial(handlers.page, number=0),
        Action.RANKING_EXPORT: handlers.export,
    },
    timers=[
        Job(ROLL_CALL, jobs.drop_player_who_left),
        Job(RECHECK_TIMER, jobs.recheck_streaks, at_start=True),
        Job(jobs.HEARTBEAT, jobs.heartbeat, at_start=True, background=True),
    ],
    listeners=[RESTORED.calls(excuse_lost_time)],
    refusals=REFUSALS,
)
