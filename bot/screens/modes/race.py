"""A race game's words and buttons."""

from bot.locales import Words
from bot.screens.modes.mode import ModeScreens
from data.games import GameRecord


class RaceScreens(ModeScreens):
    def name(self, t: Words, record: GameRecord, *, markup: bool) -> str:
        return t("Race")
