"""The words for each refusal, and for a fault of ours."""

from datetime import datetime

from bot.locales import Words, translatable
from bot.screens.actions import Action
from bot.screens.parts import Screen, Style, button, note
from bot.screens.plain import timestamp, verbatim
from bot.services.refusals import Reason, Refusal

SENTENCES = {
    Reason.NO_GAME: translatable("You have no game going here. Start one with `/play`."),
    Reason.GAME_GONE: translatable("That game is no longer stored. Start a new one with `/play`."),
    Reason.NOT_YOURS: translatable("That is someone else’s game. Start your own with `/play`."),
    Reason.UNREADABLE_CELL: translatable(
        "I can’t read {typed} as a cell. Type a column A–G and a row 1–7, such as `E4`."
    ),
    Reason.TOUCHES_NO_PILE: translatable("{cell} touches no pile. A new pile must share an edge with another."),
    Reason.OUTSIDE_GRID: translatable("{cell} is too far out: all piles must fit in four rows and four columns."),
    Reason.PILE_FULL: translatable("The pile on {cell} is full: it has four cards."),
    Reason.BAD_CODE: translatable("A deal code is any text of 1 to {limit} characters."),
    Reason.SEALED: translatable("That deal is sealed while someone can still play it for a result."),
    Reason.UNKNOWN_BUTTON: translatable("Sorry, I don’t know that one. `/play` shows your game, and `/help` the rest."),
    Reason.TOO_FAST: translatable("That’s a lot of taps! Please slow down for a moment. This one changed nothing."),
    Reason.BUSY: translatable("I’m very busy right now, so nothing changed. Please try again in a few seconds."),
    Reason.RESTARTING: translatable("I’m restarting, so nothing changed. Please try again in a minute."),
    Reason.NEEDS_SERVER: translatable(
        "That belongs to a server, so it only works in one. Your own figures are in `/stats`."
    ),
    Reason.NOT_ADMIN: translatable("That needs the Manage Server permission."),
    Reason.UNKNOWN_ZONE: translatable(
        "I know no time zone for {typed}. Try a large city near you, a country, or `UTC+2`."
    ),
    Reason.UNREADABLE_TIME: translatable("I can’t read {typed} as a time. Type one such as `9:00` or `18:30`."),
    Reason.ATTEMPT_SPENT: translatable("You have had your attempt at today’s daily. The next one opens {when}."),
    Reason.UNREADABLE_DATE: translatable(
        "I can’t read {typed} as a date. Type a daily’s number, `yesterday`, `4 March` or `2026-03-04`."
    ),
    Reason.NO_SUCH_DAILY: translatable(
        "There is no such daily. They run from #1, on 1 January 2026, to today’s #{today}."
    ),
    Reason.DAILY_TO_COME: translatable("Daily #{day} opens {when}."),
    Reason.DAILY_SEALED: translatable(
        "Daily #{day} is still being played in some time zones. It opens for practice {when}."
    ),
    Reason.NO_HELP: translatable("Dailies and duels have no hints or undo. You can review the game once it is over."),
    Reason.COACH_BUSY: translatable("The coach has a long queue, so nothing changed. Please try again in a minute."),
    Reason.COACH_HAS_JOB: translatable("The coach is still working on your last request. Try again when that is done."),
    Reason.NOTHING_TO_REVIEW: translatable("You have no finished game to review yet."),
    Reason.PICK_A_GAME: translatable("Pick a game from the list, or leave it out to review your latest."),
    Reason.STILL_GOING: translatable("That game is still going. You can look back on it once it is over."),
    Reason.DUEL_SELF: translatable("You can’t duel yourself. A duel needs someone else."),
    Reason.DUEL_BOT: translatable(
        "Bots don’t duel. To measure yourself against the coach, try to beat the par in `/daily`."
    ),
    Reason.DUEL_ALONE: translatable("Nobody else can see this chat. Use `/duel` in a server or a chat with a friend."),
    Reason.DUEL_GONE: translatable("That duel is no longer stored. Start a new one with `/duel`."),
    Reason.NOT_YOUR_DUEL: translatable("That duel is between other players. Start your own with `/duel`."),
    Reason.TOO_MANY_DUELS: translatable(
        "You have {limit} duels open, which is the limit. Withdraw a challenge, or finish a duel from `/history`."
    ),
}
_OFFER_A_GAME = {Reason.NO_GAME, Reason.GAME_GONE, Reason.NOT_YOURS, Reason.NOTHING_TO_REVIEW}


def _shown(detail: object) -> object:
    if isinstance(detail, datetime):
        return timestamp(detail)
    return verbatim(detail, 40) if isinstance(detail, str) else detail


def refusal_screen(t: Words, refusal: Refusal) -> Screen:
    sentence = t(SENTENCES[refusal.reason], **{name: _shown(detail) for name, detail in refusal.details.items()})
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
