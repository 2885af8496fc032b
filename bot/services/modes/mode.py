"""What differs between kinds of game. The defaults are those of a private, ranked game without help."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from datetime import datetime
from typing import Any

from bot.services.actor import Actor
from bot.services.turn import Turn
from data import Database, Session, games
from data.games import GameRecord, Kind, Subject


class Mode:
    kind: Kind
    ranked = True
    allows_help = False
    """In a ranked game, a hint or an undo costs the ranking."""
    result_shown_to_admins = False
    """Whether an admin sees its score, time and accuracy while its deal is still sealed."""
    casual = False
    """Whether `/play` serves it: a player has one going in each place, and it may be public."""

    async def sealed(self, session: Session, codes: Collection[str], now: datetime) -> set[str]:
        """Those of the deals that this mode keeps secret now. Other code asks `sealing`."""
        return await games.codes_in_play(session, self.kind, codes)

    async def locks(self, session: Session, record: GameRecord) -> tuple[int, ...]:
        """What a transaction holds, besides the player, to open or to end the game."""
        return ()

    async def on_open(self, session: Session, actor: Actor, record: GameRecord) -> Turn | None:
        """In the transaction that brings the game before its player in a place. That can happen often, and late.

        It returns the turn to show if it has changed the game, or has something to say.
        """
        return None

    async def extension(self, session: Session, record: GameRecord) -> datetime | None:
        """In the transaction that would expire the game: a later deadline, if it can still count somewhere."""
        return None

    async def on_end(self, session: Session, record: GameRecord) -> None:
        """In the transaction that stores the game's last revision."""

    async def subject(self, session: Session, record: GameRecord) -> Subject:
        return Subject()

    async def aftermath(self, database: Database, actor: Actor, record: GameRecord, now: datetime) -> Any:
        """What the mode's own screens add to the game's last screen."""

    async def locks_to_forget(self, session: Session, user_id: int) -> Collection[int]:
        """What a transaction holds, besides the player, to delete their data."""
        return ()

    @asynccontextmanager
    async def forgetting(self, session: Session, user_id: int, now: datetime) -> AsyncIterator[None]:
        """Around the removal of a player's rows, in its transaction."""
        yield
