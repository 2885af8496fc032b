"""The two kinds of game that `/play` serves."""

from bot.core.mode import Mode
from data import Session, dailies
from data.games import GameRecord, Kind, Subject
from data.rankings import entries


class FreeMode(Mode[None]):
    """A free game is ranked, and has a new deal. It counts in the server where it began."""

    kind = Kind.FREE

    async def on_end(self, session: Session, record: GameRecord) -> None:
        if record.server_id:
            await entries.enter(session, record.id, record.server_id)


class PracticeMode(Mode[None]):
    """A practice game can use any deal that is not sealed. It allows hints and undo, and is not ranked."""

    kind = Kind.PRACTICE

    async def subject(self, session: Session, record: GameRecord) -> Subject:
        daily = await dailies.by_code(session, record.code)
        return Subject(day=daily.day if daily else None)
