"""A player's settings and their data.

`/settings` changes how games are shown to a player. `/privacy` says what is stored about them, exports or deletes it,
and takes them out of a venue's rankings.
"""

from bot.chat.feature import Feature
from bot.features.account import handlers
from bot.features.account.screens.actions import REFUSALS, Action

FEATURE = Feature(
    commands=[handlers.settings, handlers.privacy],
    buttons={
        Action.DECK: handlers.deck,
        Action.DECK_AND_BUTTONS: handlers.deck_and_buttons,
        Action.LANGUAGE: handlers.language,
        Action.SWITCH: handlers.switch,
        Action.DELETE: handlers.delete_sure,
        Action.KEEP: handlers.keep,
        Action.LEAVE: handlers.leave_venue,
    },
    refusals=REFUSALS,
)
