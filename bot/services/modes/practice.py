"""Any deal that is not sealed, with free help. It counts for nothing."""

from collections.abc import Collection
from datetime import datetime

from bot.services.modes.mode import Mode
from data import Session, dailies
from data.games import GameRecord, Kind, Subject


class PracticeMode(Mode):
    kind = Kind.PRACTICE
    ranked = False
    allows_help = True
    casual = True

    async def sealed(self, session: Session, codes: Collection[str], now: datetime) -> set[str]:
        return set()

    async def subject(self, session: Session, record: GameRecord) -> Subject:
        daily = await dailies.by_code(session, record.code)
        return Subject(day=daily.day if daily else None)
