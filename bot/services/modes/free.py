"""A fresh deal, whenever the player likes. It counts in the server where it began."""

from bot.services.modes.mode import Mode
from data import Session, entries
from data.games import GameRecord, Kind


class FreeMode(Mode):
    kind = Kind.FREE
    allows_help = True
    casual = True

    async def on_end(self, session: Session, record: GameRecord) -> None:
        if record.server_id:
            await entries.enter(session, record.id, record.server_id)
