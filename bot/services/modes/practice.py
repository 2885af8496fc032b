"""Any deal that is not sealed, with free help. It counts for nothing."""

from collections.abc import Collection
from datetime import datetime

from bot.services.actor import Actor
from bot.services.modes.mode import Mode
from bot.services.turn import Turn
from data import Session, dailies, games
from data.games import GameRecord, Kind, Subject


class PracticeMode(Mode):
    kind = Kind.PRACTICE
    ranked = False
    allows_help = True
    casual = True

    async def sealed(self, session: Session, codes: Collection[str], now: datetime) -> set[str]:
        return set()

    async def on_open(self, session: Session, actor: Actor, record: GameRecord) -> Turn:
        """With the free game that waits behind it, which `/play` does not show meanwhile."""
        going = await games.casual(session, actor.user_id, actor.place_id)
        return Turn(record, record.replay(), other_game=going.get(Kind.FREE))

    async def subject(self, session: Session, record: GameRecord) -> Subject:
        daily = await dailies.by_code(session, record.code)
        return Subject(day=daily.day if daily else None)
