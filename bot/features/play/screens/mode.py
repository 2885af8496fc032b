"""What a kind of game says for itself on the screens that all games share."""

from collections import defaultdict
from typing import Any, Generic, TypeVar

from bot.chat.screens import describe
from bot.chat.screens.parts import Component, Style, button, row
from bot.chat.screens.viewer import Viewer
from bot.core.mode import A, Mode
from bot.features.play.screens.actions import Action
from bot.features.play.service.endings import Ending
from bot.locales import Words
from data.games import GameRecord, Kind

S = TypeVar("S", bound="ModeScreens[Any]")


class ModeScreens(Generic[A]):
    mode: type[Mode[A]]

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

    def comparison(self, viewer: Viewer, ending: Ending[A]) -> str | None:
        """On the last screen: what the result means beside others'."""
        if ending.daily is None:
            return None
        return viewer.t(
            "Par for daily #{day} is **{par}**: the coach’s score.", day=ending.daily.day, par=ending.daily.par
        )

    def onward(self, viewer: Viewer, ending: Ending[A]) -> Component | None:
        """On the last screen: the row that leads on."""
        return row(play_again(viewer.t, ending.turn.record))

    def aside(self, viewer: Viewer, ending: Ending[A]) -> Component | None:
        """On the last screen: a button for the end of the last row."""
        return None


def play_again(t: Words, record: GameRecord, style: Style = Style.PRIMARY) -> Component:
    return button(t("Play again"), Action.AGAIN.id(record.id), style)


SCREENS: defaultdict[Kind, ModeScreens[Any]] = defaultdict(ModeScreens)


def mode_screens(screens: type[S]) -> type[S]:
    """A class decorator, which makes these the words and buttons of their mode's games."""
    made = screens()
    SCREENS[made.mode.kind] = made
    return screens


def screens_of(record: GameRecord) -> ModeScreens[Any]:
    return SCREENS[record.kind]


def game_name(t: Words, record: GameRecord, *, markup: bool = True) -> str:
    """The name of a game. It is complete once `bot.core.mode.named` has found its subject."""
    return screens_of(record).name(t, record, markup=markup)


def game_label(t: Words, record: GameRecord) -> str:
    """A game in a menu. Menus cannot hold Discord's timestamps, so the date is UTC's."""
    date = t.date((record.ended_at or record.started_at).date())
    return f"{game_name(t, record, markup=False)} · {describe.result(t, record)} · {date}"
