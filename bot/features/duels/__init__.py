"""Duels: two players play the same new deal, each when it suits them, and the higher score wins.

`/duel` challenges one person, or anyone in the channel. A challenge lapses after a day, and an accepted duel lasts a
day. No score is shown until both players have finished.
"""

from functools import partial

from bot.chat.feature import Feature
from bot.core.events import FIRST_BOARD_SEEN, PLAYER_ERASED
from bot.core.restores import RESTORED
from bot.core.scheduler import Job
from bot.features.duels import handlers, jobs, samples
from bot.features.duels.mode import DuelMode
from bot.features.duels.screens import REFUSALS, Action, DuelScreens
from bot.features.play.handlers.history import HISTORY_SECTIONS
from data import duels
from data.duel_pings import OLD_PINGS
from data.duels import DUEL_MESSAGE, DUEL_NOTICE, LAPSE

FEATURE = Feature(
    commands=[handlers.duel],
    member_menu=[handlers.duel_member],
    buttons={
        Action.REMATCH: handlers.rematch,
        Action.DUEL_ACCEPT: handlers.accept,
        Action.DUEL_SHOW: handlers.show,
        Action.DUEL_PLAY: handlers.play,
        Action.DUEL_OPEN: handlers.play,
        Action.DUEL_CALL_OFF: partial(handlers.call_off, may_decline=True),
        Action.DUEL_WITHDRAW: partial(handlers.call_off, may_decline=False),
        Action.DUEL: handlers.result,
    },
    modes={DuelMode: DuelScreens},
    timers=[jobs.EDIT_OLD_MESSAGES, Job(LAPSE, jobs.end_unanswered_challenge), Job(OLD_PINGS, jobs.forget_old_pings)],
    messages={DUEL_MESSAGE: jobs.duel_message, DUEL_NOTICE: jobs.notice},
    listeners=[
        HISTORY_SECTIONS.calls(handlers.in_history),
        FIRST_BOARD_SEEN.calls(duels.set_opened),
        PLAYER_ERASED.calls(jobs.leave_duels),
        RESTORED.calls(jobs.repair_after_restore),
    ],
    refusals=REFUSALS,
    sample_screens=samples.screens,
)
