"""This feature's buttons, and its refusals in words."""

from bot.chat.screens.actions import Actions
from bot.chat.screens.refusals import explain
from bot.features.play.service.refusals import PlayReason
from bot.locales import translatable


class Action(Actions):
    PLACE = "place"
    PLACE_AND_LOSE = "lose"
    RESIGN = "resign"
    RESIGN_SURE = "resign!"
    AGAIN = "again"
    REPLACE = "replace"
    PLACE_PREVIEWED = "place!"
    HINT = "hint"
    HINT_AND_FORFEIT = "hint!"
    UNDO = "undo"
    UNDO_AND_FORFEIT = "undo!"
    HISTORY = "history"
    POST_AGAIN = "repost"
    REOPEN = "open"
    # Only old messages have these.
    DEAL = "deal"
    FREE_GAME = "freegame"


REFUSALS = explain(
    {
        PlayReason.NO_GAME: translatable(
            "You have no game open here. Start one with `/play`, or find one in `/history`."
        ),
        PlayReason.NOT_YOURS: translatable("That is someone else’s game. Start your own with `/play`."),
        PlayReason.BUTTONS_ONLY: translatable(
            "`/place` and `/hint` work only in a game of your own, and you have none open here. "
            "On other boards, tap the buttons."
        ),
        PlayReason.UNREADABLE_CELL: translatable(
            "I can’t read {typed} as a cell. Type a column A–G and a row 1–7, such as `E4`."
        ),
        PlayReason.TOUCHES_NO_PILE: translatable("{cell} touches no pile. A new pile must share an edge with another."),
        PlayReason.OUTSIDE_GRID: translatable(
            "{cell} is outside the grid: all piles must fit in four rows and four columns."
        ),
        PlayReason.PILE_FULL: translatable("The pile on {cell} is full: it has four cards."),
        PlayReason.BAD_CODE: translatable("A deal code is any text of 1 to {limit} characters."),
        PlayReason.NO_HELP: translatable("This game has no hints or undo. You can review it once it is over."),
    },
    offers_a_game=[PlayReason.NO_GAME, PlayReason.NOT_YOURS],
)
