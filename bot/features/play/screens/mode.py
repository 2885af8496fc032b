"""The words and buttons that each kind of game supplies to the screens that all games share."""

from datetime import timedelta
from typing import Any, Generic

from bot.chat.screens import describe
from bot.chat.screens.actions import Link
from bot.chat.screens.parts import Component, Style, button, row
from bot.chat.screens.plain import label, timestamp, verbatim
from bot.chat.screens.viewer import Viewer
from bot.core.mode import A
from bot.features.play.screens.actions import Action
from bot.features.play.service.endings import Ending
from bot.locales import Words
from data.games import GameRecord


class ModeScreens(Generic[A]):
    """The words and buttons of one kind of game. `A` is what its mode's `aftermath` returns."""

    grace = timedelta()
    """For how long after it has closed a game that was begun can still be finished."""

    def name(self, t: Words, record: GameRecord, *, markup: bool) -> str:
        """The name of the game. `markup` is for message text, and not for a menu or a suggestion."""
        return t("Game")

    def resign_label(self, t: Words) -> str:
        return t("Resign")

    def resign_question(self, t: Words) -> str:
        return t("**Resign this game?** It counts as a loss.")

    def reason_to_play_on(self, t: Words) -> str | None:
        """Why to finish a game that can no longer be won."""
        return None

    def aim(self, t: Words, record: GameRecord) -> str | None:
        """What the player is to aim for, said on every board of the game."""
        return None

    def first_time(self, t: Words, record: GameRecord) -> str | None:
        """What a player who is new to such games should know before their first move."""
        return None

    def headline(self, viewer: Viewer, ending: Ending[A]) -> str | None:
        """The last screen's heading, without markup. If this returns None, the heading says how the game ended."""
        return None

    def celebrates(self, ending: Ending[A]) -> bool:
        """Whether the last screen has confetti or a picture of its own, and tells of a first win or a best score."""
        return ending.personal_best or ending.beat_coach or (ending.perfect and ending.turn.record.kind.ranked)

    def comparison(self, viewer: Viewer, ending: Ending[A]) -> str | None:
        """The last screen's lines on what the result means beside others'."""
        if ending.daily is None:
            return None
        return viewer.t(
            "The computer coach scored **{score}** on daily #{day}.", day=ending.daily.day, score=ending.daily.par
        )

    def buttons(self, viewer: Viewer, ending: Ending[A]) -> list[Component | None]:
        """All the rows of the last screen: four buttons at most. Two long labels fill a row on a phone."""
        t, record = viewer.t, ending.turn.record
        return [row(review_button(t, record), replay_button(t, record))]


def play_again(t: Words, record: GameRecord) -> Component:
    return button(t("Play again"), Action.AGAIN.id(record.id), Style.PRIMARY)


def review_button(t: Words, record: GameRecord) -> Component:
    return button(t("Review"), Link.REVIEW.id(record.id, False))


def replay_button(t: Words, record: GameRecord) -> Component | None:
    """A replay is shown to its player first, with a button that posts it."""
    return button(t("Watch replay"), Link.REPLAY.id(record.id, False)) if record.moves else None


def retry_button(t: Words, ending: Ending[Any]) -> Component | None:
    return None if ending.sealed else button(t("Retry as practice"), Link.RETRY.id(ending.turn.record.id, 0, 0))


def screens_of(viewer: Viewer, record: GameRecord) -> ModeScreens[Any]:
    """The screens of a game's kind, or the default ones if its feature has been taken out of the bot."""
    return viewer.mode_screens.get(record.kind) or ModeScreens()


def game_name(viewer: Viewer, record: GameRecord, *, markup: bool = True) -> str:
    """The name of a game. It is complete once `bot.core.mode.named` has found its subject."""
    return screens_of(viewer, record).name(viewer.t, record, markup=markup)


def private_name(viewer: Viewer, record: GameRecord, *, markup: bool = True) -> str:
    """The name of a game in a list that only its player sees. Practice is told apart by its deal's code."""
    name = game_name(viewer, record, markup=markup)
    if record.kind.ranked or record.subject.day:
        return name
    return f"{name} {(verbatim if markup else label)(record.code, 20)}"


def deadline(viewer: Viewer, record: GameRecord) -> str | None:
    """When a game that is going closes, and after that when its grace runs out."""
    if record.expires_at is None or record.result:
        return None
    t, closes, now = viewer.t, record.expires_at - screens_of(viewer, record).grace, viewer.actor.asked_at
    if now and now >= closes:
        # Translators: follows a game's name, as in "Daily #3 · time runs out in 20 minutes".
        return t("time runs out {when}", when=timestamp(record.expires_at))
    return t("closes {when}", when=timestamp(closes))


def game_label(viewer: Viewer, record: GameRecord) -> str:
    """A game in a private menu. Menus cannot hold Discord's timestamps, so the date is UTC's."""
    date = viewer.t.date((record.ended_at or record.started_at).date())
    return f"{private_name(viewer, record, markup=False)} · {describe.result(viewer.t, record)} · {date}"
