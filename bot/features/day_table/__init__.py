"""The day's table: a public message with a server's results of the daily.

The bot posts it at a time that the admins set, or when the first player opens the daily, and edits it as people finish.
It also names yesterday's winners and any new champions.
"""

from bot.chat.feature import Feature
from bot.core.events import PLAYER_ERASED, PLAYER_HIDDEN, SIGNED_IN
from bot.core.restores import RESTORED
from bot.core.scheduler import Job
from bot.features.daily.service import DAILY_OPENED, DAILY_PLAYED, POST_COMING
from bot.features.day_table import handlers, jobs, samples
from bot.features.day_table.screens import REFUSALS, Action
from bot.features.day_table.service import tables
from bot.features.rankings.service.rankings import PLAYER_LEFT
from data.day_tables import POST_TIMER, TABLE_MESSAGE, TABLE_TIMER

FEATURE = Feature(
    buttons={Action.ON_TABLE: handlers.tap_on_table, Action.TABLE_BEST_GAME: handlers.best_game},
    timers=[jobs.EDIT_OLD_MESSAGES, Job(POST_TIMER, jobs.daily_post), Job(TABLE_TIMER, jobs.post_or_update_table)],
    messages={TABLE_MESSAGE: jobs.table_message},
    listeners=[
        SIGNED_IN.calls(tables.resume_post),
        DAILY_OPENED.calls(tables.post_when_daily_opens),
        DAILY_PLAYED.calls(tables.outdate),
        POST_COMING.calls(jobs.table_is_coming),
        PLAYER_LEFT.calls(jobs.edit_tables_in_server),
        PLAYER_HIDDEN.calls(jobs.edit_tables_in_server),
        PLAYER_ERASED.calls(jobs.edit_tables_everywhere),
        RESTORED.calls(tables.skip_lost_posts),
    ],
    refusals=REFUSALS,
    sample_screens=samples.screens,
)
