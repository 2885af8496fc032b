"""Races: a group plays the same fresh deals, one in each round.

A race is started by hand or at a set time. One that repeats is a series of nights, in seasons that end in a final.
"""

from bot.chat.feature import Feature
from bot.core.events import DEMO_OPENING, PLAYER_ERASED, PLAYER_HIDDEN, SEALED_DEALS
from bot.core.restores import RESTORED
from bot.core.scheduler import Job
from bot.core.trophies import TROPHIES
from bot.features.coaching.handlers import reviewable
from bot.features.day_table.jobs import TABLE_LINES
from bot.features.play.handlers.history import HISTORY_SECTIONS
from bot.features.races import handlers, jobs, samples
from bot.features.races.mode import RaceMode
from bot.features.races.screens.actions import REFUSALS, Action
from bot.features.races.screens.best_game import REVIEWS
from bot.features.races.screens.mode import RaceScreens
from bot.features.races.service import sample
from data.races import DEADLINE, RACE_MESSAGE, RACE_NOTE, TABLE_CHECK

FEATURE = Feature(
    commands=[handlers.race],
    buttons={
        Action.RACE_NEW: handlers.new,
        Action.RACE_PICK: handlers.pick_start,
        Action.RACE_AT: handlers.new_at,
        Action.RACE_RESUME: handlers.resume,
        Action.RACE_JOIN_NEXT: handlers.join_next,
        Action.RACE_JOIN_ALL: handlers.join_every_night,
        Action.RACE_JOIN_TODAY: handlers.join_from_table,
        Action.RACE_STOP: handlers.stop,
        Action.RACE_STOP_SURE: handlers.stop_sure,
        Action.RACE_BACK: handlers.bring_back,
        Action.RACE_JOIN: handlers.join,
        Action.RACE_LEAVE: handlers.leave,
        Action.RACE_START: handlers.start,
        Action.RACE_CALL_OFF: handlers.call_off,
        Action.RACE_CALL_OFF_SURE: handlers.call_off_sure,
        Action.RACE_PLAY: handlers.play,
        Action.RACE_NEXT: handlers.next_round,
        Action.RACE_STANDINGS: handlers.standings,
        Action.RACE_PAGE: handlers.page,
        Action.RACE_TABLE: handlers.table,
        Action.RACE_SHOW: handlers.show,
        Action.RACE_BEST: handlers.best_game,
        Action.RACE_PRACTISE: handlers.practise,
    },
    modes={RaceMode: RaceScreens},
    timers=[jobs.REWRITE, Job(DEADLINE, jobs.deadline), Job(TABLE_CHECK, jobs.check_table, at_once=1)],
    messages={RACE_MESSAGE: jobs.race_message, RACE_NOTE: jobs.race_note},
    listeners=[
        reviewable(REVIEWS, handlers.to_review),
        HISTORY_SECTIONS.calls(handlers.in_history),
        SEALED_DEALS.calls(jobs.sealed),
        PLAYER_HIDDEN.calls(jobs.follow_a_hide),
        PLAYER_ERASED.calls(jobs.leave_races),
        TABLE_LINES.calls(jobs.line_on_day_table),
        TROPHIES.calls(jobs.count_trophies),
        RESTORED.calls(jobs.follow_a_restore),
        DEMO_OPENING.calls(sample.add_sample),
    ],
    refusals=REFUSALS,
    sample_screens=samples.screens,
)
