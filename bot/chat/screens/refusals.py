"""The words for each refusal, and for a fault of ours."""

from collections.abc import Collection, Mapping
from datetime import datetime
from enum import Enum
from typing import NamedTuple

from bot.chat.screens.actions import Link
from bot.chat.screens.parts import Screen, Style, button, note
from bot.chat.screens.plain import timestamp, verbatim
from bot.core.refusals import BaseReason, Reason, Refusal
from bot.locales import Words, translatable
from data.servers import NOWHERE


class Explanation(NamedTuple):
    sentence: str
    offers_a_game: bool


Explanations = Mapping[BaseReason, Explanation]


def explain(sentences: Mapping[BaseReason, str], offers_a_game: Collection[BaseReason] = ()) -> Explanations:
    """Give reasons their words, whose placeholders a `Refusal` fills. Some also get a button that starts a game."""
    return {reason: Explanation(sentence, reason in offers_a_game) for reason, sentence in sentences.items()}


COMMON_REFUSALS = explain(
    {
        Reason.GAME_GONE: translatable("That game is no longer stored. Start a new one with `/play`."),
        Reason.SEALED: translatable("That deal stays secret while someone can still play it for a result."),
        Reason.UNKNOWN_BUTTON: translatable(
            "Sorry, I don’t know that button or command. `/play` shows your game, and `/help` the rest."
        ),
        Reason.TOO_FAST: translatable("That’s a lot of taps! Please slow down for a moment. I ignored the last one."),
        Reason.BUSY: translatable("I’m very busy right now, so nothing changed. Please try again in a few seconds."),
        Reason.RESTARTING: translatable("I’m restarting, so nothing changed. Please try again in a minute."),
        Reason.NEEDS_SERVER: translatable("That only works in a server. Your own stats are in `/stats`."),
        Reason.NOT_ADMIN: translatable("That needs the Manage Server permission."),
        Reason.UNKNOWN_ZONE: translatable(
            "I can’t find a time zone for {typed}. Try a large city near you, a country, or `UTC+2`."
        ),
        Reason.UNREADABLE_TIME: translatable("I can’t read {typed} as a time. Type one such as `9:00` or `18:30`."),
        Reason.UNREADABLE_DATE: translatable(
            "I can’t read {typed} as a date. Type a daily’s number, `yesterday`, `4 March` or `2026-03-04`."
        ),
        Reason.NO_SUCH_DAILY: translatable(
            "There is no such daily. They run from #1, on 1 January 2026, to today’s #{today}."
        ),
        Reason.COACH_BUSY: translatable("The coach is busy, so nothing changed. Please try again in a minute."),
        Reason.COACH_HAS_JOB: translatable(
            "The coach is still working on your last request. Try again when that is done."
        ),
        Reason.STILL_GOING: translatable("That game is still going. You can look back on it once it is over."),
    },
    offers_a_game=[Reason.GAME_GONE],
)


def _shown(detail: object) -> object:
    if isinstance(detail, datetime):
        return timestamp(detail)
    return verbatim(detail, 40) if isinstance(detail, str) else detail


def refusal_screen(t: Words, refusal: Refusal, explanations: Explanations = COMMON_REFUSALS) -> Screen:
    explanation = explanations[refusal.reason]
    sentence = t(explanation.sentence, **{name: _shown(detail) for name, detail in refusal.details.items()})
    offer = button(t("Free game"), Link.PLAY.id(), Style.PRIMARY) if explanation.offers_a_game else None
    return note(sentence, offer)


def barred_note(t: Words, channels: tuple[int, ...]) -> str:
    """Says why something that is public elsewhere is private here."""
    if channels == NOWHERE:
        return t("In this server, games are private until an admin picks a channel for them.")
    return t("In this server, public games go in {channels}.", channels=t.join(f"<#{c}>" for c in channels[:5]))


def alone_note(t: Words) -> str:
    return t("Nobody else can see this chat. Use that command in a server or a chat with friends.")


def guest_note(t: Words) -> str:
    return t("I can’t post in public here until an admin adds me to the server, or allows external apps.")


def read_only_note(t: Words) -> str:
    return t("You can’t send messages in this channel, so I post nothing here for you.")


def no_uploads_screen(t: Words) -> Screen:
    return note(t("Discord has limited uploads in this server, so I can’t send that file here."))


def fault_screen(t: Words, game_id: int | None) -> Screen:
    """Apologise for a fault. If a game was saved but could not be shown, `game_id` is that game's ID."""
    if game_id:
        sentence = t("Your game is saved, but I couldn’t show the board.")
        return note(sentence, button(t("Show the board"), Link.SHOW.id(game_id), Style.PRIMARY))
    return note(t("Something went wrong on my side. Every move you have seen is saved. Please try again in a moment."))


class Need(Enum):
    """A permission, by the name that Discord gives it."""

    VIEW = translatable("View Channel")
    SEND = translatable("Send Messages")
    SEND_IN_THREADS = translatable("Send Messages in Threads")
    CONNECT = translatable("Connect")
