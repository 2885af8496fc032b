"""A free game's words."""

from bot.locales import Words
from bot.screens.modes.mode import ModeScreens
from data.games import GameRecord


class FreeScreens(ModeScreens):
    def name(self, t: Words, record: GameRecord, *, markup: bool) -> str:
        return t("Free game")
