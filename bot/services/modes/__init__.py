"""The table of modes. Other code asks a game's mode, and never tests its kind."""

from dataclasses import replace

from bot.services.modes.daily import DailyMode
from bot.services.modes.duel import DuelMode
from bot.services.modes.free import FreeMode
from bot.services.modes.mode import Mode
from bot.services.modes.practice import PracticeMode
from bot.services.modes.race import RaceMode
from data import Session
from data.games import GameRecord, Kind

MODES: dict[Kind, Mode] = {
    Kind.FREE: FreeMode(),
    Kind.PRACTICE: PracticeMode(),
    Kind.DAILY: DailyMode(),
    Kind.DUEL: DuelMode(),
    Kind.RACE: RaceMode(),
}


def mode_of(record: GameRecord) -> Mode:
    return MODES[record.kind]


async def named(session: Session, record: GameRecord) -> GameRecord:
    """The game with its subject, for a screen that says which game it is."""
    subject = await mode_of(record).subject(session, record)
    return record if subject == record.subject else replace(record, subject=subject)
