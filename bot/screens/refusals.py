"""The words for each refusal, and for a fault of ours."""

from datetime import datetime

from bot.locales import Words, later
from bot.screens.actions import Action
from bot.screens.parts import Screen, Style, button, note
from bot.screens.plain import timestamp, verbatim
from bot.services.refusals import Reason, Refusal

SENTENCES = {
    Reason.NO_GAME: later("You have no game going here. Start one with `/play`."),
    Reason.GAME_GONE: later("That game is no longer stored. Start a new one with `/play`."),
    Reason.NOT_YOURS: later("That is someone else’s game. Start your own with `/play`."),
    Reason.UNREADABLE_CELL: later("I can’t read {typed} as a cell. Type a column A–G and a row 1–7, such as `E4`."),
    Reason.TOUCHES_NO_PILE: later("{cell} touches no pile. A new pile must share an edge with another."),
    Reason.OUTSIDE_GRID: later("{cell} is too far out: all piles must fit in four rows and four columns."),
    Reason.PILE_FULL: later("The pile on {cell} is full: it has four cards."),
    Reason.BAD_CODE: later("A deal code is any text of 1 to {limit} characters."),
    Reason.SEALED: later("That deal is sealed while someone can still play it for a result."),
    Reason.UNKNOWN_BUTTON: later("Sorry, I don’t know that one. `/play` shows your game, and `/help` the rest."),
    Reason.TOO_FAST: later("That’s a lot of taps! Please slow down for a moment. This one changed nothing."),
    Reason.BUSY: later("I’m very busy right now, so nothing changed. Please try again in a few seconds."),
    Reason.RESTARTING: later("I’m restarting, so nothing changed. Please try again in a minute."),
}
_OFFER_A_GAME = {Reason.NO_GAME, Reason.GAME_GONE, Reason.NOT_YOURS}


def _shown(detail: object) -> object:
    if isinstance(detail, datetime):
        return timestamp(detail)
    return verbatim(detail, 40) if isinstance(detail, str) else detail


def refusal_screen(t: Words, refusal: Refusal) -> Screen:
    sentence = t(SENTENCES[refusal.reason], **{name: _shown(detail) for name, detail in refusal.details.items()})
    offer = button(t("Play"), Action.PLAY.id(), Style.PRIMARY) if refusal.reason in _OFFER_A_GAME else None
    return note(sentence, offer)


def fault_screen(t: Words, game_id: int | None) -> Screen:
    """`game_id` is the game that was saved but could not be shown, if that is what happened."""
    if game_id:
        sentence = t("Your game is saved, but I couldn’t show the board.")
        return note(sentence, button(t("Show the board"), Action.SHOW.id(game_id), Style.PRIMARY))
    return note(t("Something went wrong on my side. Every move you have seen is saved. Please try again in a moment."))
