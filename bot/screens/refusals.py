"""The words for each refusal, and for a fault of ours."""

from datetime import datetime

from bot.locales import Words
from bot.screens.actions import Action
from bot.screens.parts import Screen, Style, button, note
from bot.screens.plain import timestamp, verbatim
from bot.services.refusals import Reason, Refusal

_OFFER_A_GAME = {Reason.NO_GAME, Reason.GAME_GONE, Reason.NOT_YOURS, Reason.NOTHING_TO_REVIEW}


def _shown(detail: object) -> object:
    if isinstance(detail, datetime):
        return timestamp(detail)
    return verbatim(detail, 40) if isinstance(detail, str) else detail


def refusal_screen(t: Words, refusal: Refusal) -> Screen:
    sentence = t(refusal.reason.value, **{name: _shown(detail) for name, detail in refusal.details.items()})
    offer = button(t("Play"), Action.PLAY.id(), Style.PRIMARY) if refusal.reason in _OFFER_A_GAME else None
    return note(sentence, offer)


def barred_note(t: Words, channels: tuple[int, ...]) -> str:
    """Says why something that is public elsewhere is private here."""
    return t("In this server, public games go in {channels}.", channels=t.join(f"<#{c}>" for c in channels[:5]))


def guest_note(t: Words) -> str:
    return t("I can’t post in public here until an admin adds me to the server, or allows external apps.")


def fault_screen(t: Words, game_id: int | None) -> Screen:
    """`game_id` is the game that was saved but could not be shown, if that is what happened."""
    if game_id:
        sentence = t("Your game is saved, but I couldn’t show the board.")
        return note(sentence, button(t("Show the board"), Action.SHOW.id(game_id), Style.PRIMARY))
    return note(t("Something went wrong on my side. Every move you have seen is saved. Please try again in a moment."))
