"""Vote games: `/together` posts one board that a whole channel plays.

People tap a cell to vote. When the turn's time is up, or all who are expected have voted, the card goes on the cell
with the most votes. These games count in no ranking.
"""

from functools import partial

from bot.chat.feature import Feature
from bot.core.events import PLAYER_ERASED, PLAYER_HIDDEN, SEALED_DEALS
from bot.core.scheduler import Job
from bot.features.coaching.handlers import reviewable
from bot.features.together import handlers, jobs, samples
from bot.features.together.screens import REFUSALS, REVIEW_SOURCE, Action
from data.votes import TURN_END, VOTE_MESSAGE

FEATURE = Feature(
    commands=[handlers.together],
    buttons={
        Action.VOTE_AGAIN: handlers.again,
        Action.VOTE: partial(handlers.vote, sure=False),
        Action.VOTE_AND_LOSE: partial(handlers.vote, sure=True),
        Action.VOTE_COPY: handlers.own_copy,
        Action.VOTE_END: handlers.end,
        Action.VOTE_END_SURE: handlers.end_sure,
    },
    timers=[jobs.EDIT_OLD_MESSAGES, Job(TURN_END, jobs.close_turn)],
    messages={VOTE_MESSAGE: jobs.vote_message},
    listeners=[
        reviewable(REVIEW_SOURCE, handlers.finished_game),
        SEALED_DEALS.calls(jobs.deals_in_play),
        PLAYER_HIDDEN.calls(jobs.edit_endings_of),
        PLAYER_ERASED.calls(jobs.leave_vote_games),
    ],
    refusals=REFUSALS,
    sample_screens=samples.screens,
)
