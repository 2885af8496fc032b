"""What a kind of game says for itself on the screens that all games share."""

from bot.locales import Words
from bot.screens.actions import Action
from bot.screens.parts import Component, Style, button, row
from bot.screens.viewer import Viewer
from bot.services.endings import Ending
from data.games import GameRecord


class ModeScreens:
    def name(self, t: Words, record: GameRecord, *, markup: bool) -> str:
        """Which game it is. `markup` is for message text, and not for a menu or a suggestion."""
        raise NotImplementedError

    def resign_label(self, t: Words) -> str:
        return t("Resign")

    def resign_question(self, t: Words) -> str:
        return t("**Resign this game?** It counts as a loss.")

    def reason_to_play_on(self, t: Words) -> str | None:
        """For a game that can no longer be won."""
        return None

    def comparison(self, viewer: Viewer, ending: Ending) -> str | None:
        """On the last screen: what the result means beside others'."""
        if ending.daily is None:
            return None
        return viewer.t(
            "Par for daily #{day} is **{par}**: the coach’s score.", day=ending.daily.day, par=ending.daily.par
        )

    def onward(self, viewer: Viewer, ending: Ending) -> Component | None:
        """On the last screen: the row that leads on."""
        return row(play_again(viewer.t, ending.turn.record))

    def aside(self, viewer: Viewer, ending: Ending) -> Component | None:
        """On the last screen: a button for the end of the last row."""
        return None


def play_again(t: Words, record: GameRecord, style: Style = Style.PRIMARY) -> Component:
    return button(t("Play again"), Action.AGAIN.id(record.id), style)
