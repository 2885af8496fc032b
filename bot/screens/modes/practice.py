"""A practice game's words and buttons."""

from bot.locales import Words
from bot.screens.actions import Action
from bot.screens.modes.mode import ModeScreens, play_again
from bot.screens.parts import Component, button, row
from bot.screens.plain import label, verbatim
from bot.screens.viewer import Viewer
from bot.services.calendar import date_of
from bot.services.endings import Ending
from data.games import GameRecord


class PracticeScreens(ModeScreens):
    def name(self, t: Words, record: GameRecord, *, markup: bool) -> str:
        if day := record.subject.day:
            return t("Practice on daily #{day}, {date}", day=day, date=t.date(date_of(day), "d MMM"))
        return t("Practice on {code}", code=verbatim(record.code) if markup else label(record.code))

    def resign_label(self, t: Words) -> str:
        return t("Leave")

    def resign_question(self, t: Words) -> str:
        return t("**Leave this practice game?** It counts for nothing.")

    def onward(self, viewer: Viewer, ending: Ending) -> Component | None:
        t, record = viewer.t, ending.turn.record
        undo = button(t("Undo"), Action.RETRY.id(record.id, len(record.moves) - 1, 0))
        return row(play_again(t, record), undo if ending.turn.game.outcome and record.score is None else None)
