"""The coach's help after a game.

`/review` shows what each move cost, and lets the player try the costly moves again. Buttons show a game's replay and a
deal's best line. A background job reviews ranked games, to measure each player's accuracy.
"""

from bot.chat.feature import Feature
from bot.chat.screens.actions import Link
from bot.core.events import GAME_ENDED
from bot.core.scheduler import Job
from bot.features.coaching import handlers, jobs, samples
from bot.features.coaching.screens.actions import REFUSALS, Action
from data.reviews import BACKLOG

FEATURE = Feature(
    commands=[handlers.review],
    buttons={
        Link.REVIEW: handlers.own_overview,
        Action.REVIEW_OF: handlers.overview,
        Action.MOVES: handlers.moves,
        Action.STEP: handlers.own_step,
        Action.STEP_OF: handlers.step,
        Action.REVIEW_FIND: handlers.find,
        Action.REVIEW_GUESS: handlers.guess,
        Action.REVIEW_REVEAL: handlers.reveal,
        Link.REPLAY: handlers.own_replay,
        Action.REPLAY_OF: handlers.replay,
        Link.BEST_LINE: handlers.best_line,
    },
    timers=[Job(BACKLOG, jobs.review_next, background=True)],
    listeners=[GAME_ENDED.calls(jobs.queue_review)],
    refusals=REFUSALS,
    sample_screens=samples.screens,
)
