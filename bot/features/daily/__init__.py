"""The daily: `/daily` gives everyone the same deal on the same date, and each player has one attempt.

A result counts in every server and group where its player takes part. A timer prepares the coming deals, and each deal
stays secret until its day has closed in every time zone.
"""

from bot.chat.feature import Feature
from bot.chat.screens.actions import Link
from bot.core.events import PLAYER_ERASED, SEALED_DEALS
from bot.core.restores import RESTORED
from bot.core.scheduler import Job
from bot.features.daily import handlers, jobs, samples
from bot.features.daily.jobs import COMING_DAILIES, SPENT_ATTEMPTS
from bot.features.daily.mode import DailyMode
from bot.features.daily.screens import REFUSALS, Action, DailyScreens

FEATURE = Feature(
    commands=[handlers.daily],
    buttons={
        Link.DAILY: handlers.todays,
        Link.PAST_DAILY: handlers.of_day,
        Action.DAILY_BEST_LINE: handlers.line_of_day,
        Action.SHARE: handlers.share,
    },
    modes={DailyMode: DailyScreens},
    timers=[
        Job(COMING_DAILIES, jobs.prepare, at_start=True, background=True),
        Job(SPENT_ATTEMPTS, jobs.forget_spent_attempts),
    ],
    listeners=[
        SEALED_DEALS.calls(jobs.open_dailies),
        PLAYER_ERASED.calls(jobs.keep_spent_attempts),
        RESTORED.calls(jobs.withdraw_seen_deals),
    ],
    refusals=REFUSALS,
    sample_screens=samples.screens,
)
