"""This feature's buttons, and its refusals in words."""

from bot.chat.screens.actions import Actions
from bot.chat.screens.refusals import explain
from bot.features.account.service.export import ExportReason
from bot.locales import translatable


class Action(Actions):
    DECK = "deck"
    DECK_AND_BUTTONS = "deck+"
    """This menu is only on old messages."""
    LANGUAGE = "language"
    SWITCH = "switch"
    DELETE = "delete!"
    KEEP = "keep"
    LEAVE = "leaverankings"


REFUSALS = explain(
    {
        ExportReason.EXPORT_UNDER_WAY: translatable(
            "Your export is still being made. It will come as the answer to your first request."
        ),
        ExportReason.EXPORT_TOO_LARGE: translatable(
            "Your data is more than the {megabytes} MB that Discord lets me send, even compressed. Ask the person "
            "who runs me for a copy."
        ),
    }
)
