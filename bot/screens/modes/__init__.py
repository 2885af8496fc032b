"""Each mode's part of the screens."""

from bot.locales import Words
from bot.screens import describe
from bot.screens.modes.daily import DailyScreens
from bot.screens.modes.duel import DuelScreens
from bot.screens.modes.free import FreeScreens
from bot.screens.modes.mode import ModeScreens
from bot.screens.modes.practice import PracticeScreens
from bot.screens.modes.race import RaceScreens
from data.games import GameRecord, Kind

SCREENS: dict[Kind, ModeScreens] = {
    Kind.FREE: FreeScreens(),
    Kind.PRACTICE: PracticeScreens(),
    Kind.DAILY: DailyScreens(),
    Kind.DUEL: DuelScreens(),
    Kind.RACE: RaceScreens(),
}


def screens_of(record: GameRecord) -> ModeScreens:
    return SCREENS[record.kind]


def game_name(t: Words, record: GameRecord, *, markup: bool = True) -> str:
    """Which game it is, in full once `bot.services.modes.named` has found its subject."""
    return screens_of(record).name(t, record, markup=markup)


def game_label(t: Words, record: GameRecord) -> str:
    """A game in a menu. Menus cannot hold Discord's timestamps, so the date is UTC's."""
    date = t.date((record.ended_at or record.started_at).date())
    return f"{game_name(t, record, markup=False)} · {describe.result(t, record)} · {date}"
