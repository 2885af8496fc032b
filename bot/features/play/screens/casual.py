"""The words and buttons of free and practice games."""

from bot.chat.screens.actions import Link
from bot.chat.screens.parts import Component, Style, button, row
from bot.chat.screens.viewer import Viewer
from bot.core.calendar import date_of
from bot.features.play.screens.actions import Action
from bot.features.play.screens.mode import (
    ModeScreens,
    play_again,
    replay_button,
    retry_button,
    review_button,
)
from bot.features.play.service.endings import Ending
from bot.locales import Words
from data.games import GameRecord


class FreeScreens(ModeScreens[None]):
    def name(self, t: Words, record: GameRecord, *, markup: bool) -> str:
        return t("Free game")

    def buttons(self, viewer: Viewer, ending: Ending[None]) -> list[Component | None]:
        t, record, copy = viewer.t, ending.turn.record, ending.practice_copy
        go_on = button(t("Continue as practice"), Link.SHOW.id(copy.id), Style.GOOD) if copy else None
        return [
            row(play_again(t, record), review_button(t, record)),
            row(go_on or retry_button(t, ending), replay_button(t, record)),
        ]


class PracticeScreens(ModeScreens[None]):
    def name(self, t: Words, record: GameRecord, *, markup: bool) -> str:
        if day := record.subject.day:
            return t("Practice on daily #{day}, {date}", day=day, date=t.date(date_of(day), "MMMd"))
        # A name may be shown in public, so it leaves out the code, which is text that the player typed.
        return t("Practice")

    def resign_label(self, t: Words) -> str:
        return t("Leave")

    def resign_question(self, t: Words) -> str:
        return t("**Leave this practice game?** It is not ranked.")

    def buttons(self, viewer: Viewer, ending: Ending[None]) -> list[Component | None]:
        t, record = viewer.t, ending.turn.record
        free_game = button(t("Free game"), Action.AGAIN.id(record.id))
        undo = button(t("Undo"), Link.RETRY.id(record.id, len(record.moves) - 1, 0), Style.PRIMARY)
        lost = ending.turn.game.outcome and record.score is None
        first, last = (undo, free_game) if lost else (free_game, replay_button(t, record))
        return [row(first, review_button(t, record)), row(retry_button(t, ending), last)]
