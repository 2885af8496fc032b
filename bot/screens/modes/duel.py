"""A duel game's words and buttons."""

from bot.locales import Words
from bot.screens.actions import Action
from bot.screens.duel import duel_status, rematch_button
from bot.screens.modes.mode import ModeScreens, play_again
from bot.screens.parts import Component, Style, button, row
from bot.screens.plain import label, plain
from bot.screens.viewer import Viewer
from bot.services.endings import Ending
from bot.services.modes.duel import Match
from data.games import GameRecord


class DuelScreens(ModeScreens):
    def name(self, t: Words, record: GameRecord, *, markup: bool) -> str:
        rival = record.subject.rival
        return t("Duel with {name}", name=plain(rival) if markup else label(rival)) if rival else t("Duel")

    def comparison(self, viewer: Viewer, ending: Ending) -> str | None:
        return duel_status(viewer.t, ending.aftermath)

    def onward(self, viewer: Viewer, ending: Ending) -> Component | None:
        t = viewer.t
        match: Match = ending.aftermath
        rematch = rematch_button(t, match.duel, viewer.actor, Style.PRIMARY if match.over else Style.PLAIN)
        show = button(t("Show the duel"), Action.DUEL_SHOW.id(match.duel.id))
        return row(rematch or play_again(t, ending.turn.record), show)
