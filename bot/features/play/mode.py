"""The two kinds of game that `/play` serves."""

from bot.core.mode import Mode
from data import Session, dailies
from data.games import GameRecord, Kind, Subject
from data.rankings import entries


class FreeMode(Mode[None]):
    """A fresh deal, whenever the player likes. It counts in the server where it began."""

    kind = Kind.FREE

    async def on_end(self, session: Session, record: GameRecord) -> None:
        if record.server_id:
            await entries.enter(session, record.id, record.server_id)


class PracticeMode(Mode[None]):
    """Any deal that is not sealed, with free help. It counts for nothing."""

    kind = Kind.PRACTICE

    async def subject(self, session: Session, record: GameRecord) -> Subject:
        daily = await dailies.by_code(session, record.code)
        return Subject(day=daily.day if daily else None)
