"""The words and buttons of free and practice games."""

from bot.chat.screens.actions import Link
from bot.chat.screens.parts import Component, button, row
from bot.chat.screens.plain import label, verbatim
from bot.chat.screens.viewer import Viewer
from bot.core.calendar import date_of
from bot.features.play.mode import FreeMode, PracticeMode
from bot.features.play.screens.mode import ModeScreens, mode_screens, play_again
from bot.features.play.service.endings import Ending
from bot.locales import Words
from data.games import GameRecord


@mode_screens
class FreeScreens(ModeScreens[None]):
    mode = FreeMode

    def name(self, t: Words, record: GameRecord, *, markup: bool) -> str:
        return t("Free game")


@mode_screens
class PracticeScreens(ModeScreens[None]):
    mode = PracticeMode

    def name(self, t: Words, record: GameRecord, *, markup: bool) -> str:
        if day := record.subject.day:
            return t("Practice on daily #{day}, {date}", day=day, date=t.date(date_of(day), "MMMd"))
        return t("Practice on {code}", code=verbatim(record.code) if markup else label(record.code))

    def resign_label(self, t: Words) -> str:
        return t("Leave")

    def resign_question(self, t: Words) -> str:
        return t("**Leave this practice game?** It counts for nothing.")

    def onward(self, viewer: Viewer, ending: Ending[None]) -> Component | None:
        t, record = viewer.t, ending.turn.record
        undo = button(t("Undo"), Link.RETRY.id(record.id, len(record.moves) - 1, 0))
        return row(play_again(t, record), undo if ending.turn.game.outcome and record.score is None else None)
