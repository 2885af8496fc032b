"""Which board each player has before them, so that a typed move never places a card that they have not seen."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from datetime import datetime

from bot.core.actor import Actor, Clock
from data import Database, DatabaseFault, Session, sightings
from data.sightings import Sighting

log = logging.getLogger(__name__)


class Sightings:
    """Confirmations are stored a moment later and many at once, so that a click waits for the disk only once.

    That is safe: when a crash loses one, the next typed move shows the board again and places nothing.
    """

    def __init__(
        self, database: Database, clock: Clock, first_board_seen: Callable[[Session, int, int], Awaitable[object]]
    ) -> None:
        self.save_after_seconds = 0.5
        self._first_board_seen = first_board_seen
        self._database = database
        self._clock = clock
        self._unsaved: dict[tuple[int, int], Sighting] = {}
        self._opened: set[tuple[int, int]] = set()
        """The games, each with its player, whose first board has arrived since the last save."""
        self._saving = asyncio.Lock()
        self._timer: asyncio.TimerHandle | None = None
        self._saves: set[asyncio.Task[None]] = set()

    async def latest(self, actor: Actor) -> Sighting | None:
        key = actor.user_id, actor.venue_id
        return self._unsaved.get(key) or await sightings.get(self._database.reads, *key)

    def confirm(self, actor: Actor, game_id: int, revision: int, sent_at: datetime) -> None:
        """Note that Discord has confirmed a message which shows this revision."""
        self._unsaved[actor.user_id, actor.venue_id] = Sighting(game_id, revision, sent_at)
        if revision == 0:
            # Stored at once, because a duel's game that is never played counts only if its board was seen.
            self._opened.add((game_id, actor.user_id))
            self._save_soon()
        elif self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(self.save_after_seconds, self._save_soon)

    async def look_away(self, actor: Actor) -> None:
        """Note that the player is about to see a position other than their game's, such as a review's.

        This is stored at once, or after a crash a typed move could go to a game that the player is not looking at.
        """
        latest = await self.latest(actor)
        if latest is None or latest.game_id:
            self._unsaved[actor.user_id, actor.venue_id] = Sighting(None, 0, self._clock())
            await self.save()

    def forget(self, user_id: int) -> None:
        self._unsaved = {key: sighting for key, sighting in self._unsaved.items() if key[0] != user_id}

    def _save_soon(self) -> None:
        task = asyncio.create_task(self.save())
        self._saves.add(task)
        task.add_done_callback(self._saves.discard)

    async def save(self) -> None:
        """Store the unsaved sightings. If that fails, they stay in memory until the next save."""
        async with self._saving:
            if self._timer:
                self._timer.cancel()
            self._timer, batch, opened = None, dict(self._unsaved), set(self._opened)
            if not batch:
                return
            try:
                for game_id, user_id in opened:
                    async with self._database.transaction() as session:
                        await self._first_board_seen(session, game_id, user_id)
                async with self._database.transaction() as session:
                    await sightings.put(session, batch)
            except DatabaseFault as fault:
                log.warning("Could not store which boards have arrived.", exc_info=fault)
                return
            self._opened -= opened
            self._unsaved = {key: seen for key, seen in self._unsaved.items() if batch.get(key) is not seen}
