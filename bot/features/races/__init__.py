"""Races: a group plays the same new deal in each of a few timed rounds, and the highest total score wins.

`/race` posts a lobby that people join. The race starts when its maker taps Start, or at a set time. A round ends when
everyone has finished or its time is up, and the bot keeps the standings in a public message.

An admin can make a race repeat. Each repeat is called a night, and the nights together are a series. A series is played
in seasons, each of which has a table of points and ends in a final.
"""

from bot.chat.feature import Feature
from bot.core.events import DEMO_OPENING, PLAYER_ERASED, PLAYER_HIDDEN, SEALED_DEALS
from bot.core.restores import RESTORED
from bot.core.scheduler import Job
from bot.core.trophies import WINNINGS
from bot.features.coaching.handlers import reviewable
from bot.features.day_table.jobs import TABLE_LINES
from bot.features.play.handlers.history import HISTORY_SECTIONS
from bot.features.races import jobs, samples
from bot.features.races.handlers import making, racing, series, showing
from bot.features.races.mode import RaceMode
from bot.features.races.screens.actions import REFUSALS, Action
from bot.features.races.screens.best_game import REVIEWS
from bot.features.races.screens.mode import RaceScreens
from bot.features.races.service import sample
from data.race_wins import WINNERS
from data.races import DEADLINE, MEMBERSHIP_CHECK, RACE_MESSAGE, RACE_NOTE

FEATURE = Feature(
    commands=[making.race],
    buttons={
        Action.RACE_NEW: making.new,
        Action.RACE_PICK: making.pick_start,
        Action.RACE_AT: making.new_at,
        Action.RACE_RESUME: series.resume,
        Action.RACE_JOIN_NEXT: series.join_next,
        Action.RACE_JOIN_ALL: series.join_every_night,
        Action.RACE_JOIN_TODAY: racing.join_from_table,
        Action.RACE_STOP: series.stop,
        Action.RACE_STOP_SURE: series.stop_sure,
        Action.RACE_BACK: making.bring_back,
        Action.RACE_JOIN: racing.join,
        Action.RACE_LEAVE: racing.leave,
        Action.RACE_START: racing.start,
        Action.RACE_CALL_OFF: racing.call_off,
        Action.RACE_CALL_OFF_SURE: racing.call_off_sure,
        Action.RACE_PLAY: racing.play,
        Action.RACE_NEXT: racing.next_round,
        Action.RACE_STANDINGS: racing.standings,
        Action.RACE_PAGE: showing.own_copy,
        Action.RACE_TABLE: series.table,
        Action.RACE_SHOW: showing.show,
        Action.RACE_BEST: racing.best_game,
        Action.RACE_PRACTISE: racing.practise,
    },
    modes={RaceMode: RaceScreens},
    timers=[
        jobs.EDIT_OLD_MESSAGES,
        Job(DEADLINE, jobs.advance_race),
        Job(MEMBERSHIP_CHECK, jobs.drop_racers_who_left, at_once=1),
        Job(WINNERS, jobs.store_winners, at_once=1),
    ],
    messages={RACE_MESSAGE: jobs.race_message, RACE_NOTE: jobs.race_note},
    listeners=[
        reviewable(REVIEWS, racing.to_review),
        HISTORY_SECTIONS.calls(racing.in_history),
        SEALED_DEALS.calls(jobs.deals_in_play),
        PLAYER_HIDDEN.calls(jobs.renew_races_of),
        PLAYER_ERASED.calls(jobs.leave_races),
        TABLE_LINES.calls(jobs.line_on_day_table),
        WINNINGS.calls(jobs.winnings),
        RESTORED.calls(jobs.repair_after_restore),
        DEMO_OPENING.calls(sample.add_sample),
    ],
    refusals=REFUSALS,
    sample_screens=samples.screens,
)
