"""Playing a game. The board, the moves and the last screen here serve every kind of game.

`/play` starts or resumes a free game or a practice game, `/place` makes a move by typing, `/hint` asks the coach, and
`/history` lists a player's games. Buttons place a card, undo a move and resign.
"""

from functools import partial

from bot.chat.feature import Feature
from bot.chat.screens.actions import Link
from bot.core.scheduler import Job
from bot.features.play import jobs
from bot.features.play.handlers import assistance, game, history, sharing
from bot.features.play.mode import FreeMode, PracticeMode
from bot.features.play.screens.actions import REFUSALS, Action
from bot.features.play.screens.casual import FreeScreens, PracticeScreens
from data.games import EXPIRY

FEATURE = Feature(
    commands=[assistance.hint, game.play, game.place, history.history],
    buttons={
        Action.HINT: partial(assistance.hint_button, consent=None),
        Action.HINT_AND_FORFEIT: assistance.hint_button,
        Action.UNDO: partial(assistance.undo, consent=None),
        Action.UNDO_AND_FORFEIT: assistance.undo,
        Link.PLAY: game.free_game,
        Action.FREE_GAME: game.free_game,
        Action.AGAIN: game.again,
        Action.REPLACE: game.replace_practice,
        Action.DEAL: game.replace_with_code,
        Link.RETRY: game.retry,
        Action.PLACE: partial(game.place_button, previewed=False, sure=False),
        Action.PLACE_PREVIEWED: partial(game.place_button, previewed=True, sure=False),
        Action.PLACE_AND_LOSE: partial(game.place_button, previewed=True, sure=True),
        Link.SHOW: game.show,
        Action.RESIGN: partial(game.resign, sure=False),
        Action.RESIGN_SURE: partial(game.resign, sure=True),
        Action.HISTORY: history.history_page,
        Action.REOPEN: history.reopen,
        Action.POST_AGAIN: sharing.post_again,
    },
    modes={FreeMode: FreeScreens, PracticeMode: PracticeScreens},
    timers=[Job(EXPIRY, jobs.expire)],
    refusals=REFUSALS,
)
