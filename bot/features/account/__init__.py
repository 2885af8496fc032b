"""A player's settings, and their say over their data: its export, its deletion and where it is ranked."""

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
