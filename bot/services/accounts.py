"""What is a player's own: their settings, and the right to remove their data."""

from collections import OrderedDict
from contextlib import AsyncExitStack
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from bot.services import calendar, voting
from bot.services.actor import Actor, Clock
from bot.services.modes import MODES
from bot.services.sightings import Sightings
from data import Database, Session, dailies, entries, players, privacy
from data.players import Preferences

_REMEMBERED = 5000


@dataclass(frozen=True, slots=True)
class Remains:
    """What a deletion had to keep."""

    attempt_until: datetime | None
    """When the attempt at a daily that is still open is forgotten."""
    hidden: bool = False
    """Whether a server keeps the ID, to keep the player out of its rankings."""


class Accounts:
    def __init__(self, database: Database, clock: Clock, sightings: Sightings) -> None:
        self.database = database
        self.clock = clock
        self.sightings = sightings
        self._recent: OrderedDict[int, Preferences] = OrderedDict()
        """The latest players' settings. They are exact unless another process can change them."""

    def _remember(self, user_id: int, preferences: Preferences) -> Preferences:
        self._recent[user_id] = preferences
        self._recent.move_to_end(user_id)
        if len(self._recent) > _REMEMBERED:
            self._recent.popitem(last=False)
        return preferences

    def last_known(self, user_id: int) -> Preferences:
        """For a refusal, which must not cost a look-up in the database."""
        return self._recent.get(user_id, players.DEFAULTS)

    async def preferences(self, user_id: int) -> Preferences:
        if self.database.shared:
            return self._remember(user_id, await players.get(self.database.reads, user_id))
        found = self._recent.get(user_id) or await players.get(self.database.reads, user_id)
        # A change that was committed during the read is remembered already, and is the newer.
        return self._remember(user_id, self._recent.get(user_id, found))

    async def prefer(self, actor: Actor, **values: Any) -> Preferences:
        async with self.database.transaction(actor.user_id) as session:
            preferences = replace(await players.get(session, actor.user_id), **values)
            await players.put(session, actor.user_id, preferences)
        return self._remember(actor.user_id, preferences)

    async def has_data(self, actor: Actor) -> bool:
        return await privacy.has_any(self.database.reads, actor.user_id)

    async def _locks(self, session: Session, user_id: int) -> set[int]:
        of_modes = {lock for mode in MODES.values() for lock in await mode.locks_to_forget(session, user_id)}
        return of_modes | await voting.locks_to_forget(session, user_id)

    async def delete(self, actor: Actor) -> Remains:
        user_id, now, held = actor.user_id, self.clock(), set[int]()
        # A save that is under way would otherwise land after the deletion.
        await self.sightings.save()
        while True:
            async with self.database.transaction(user_id, *held) as session:
                # What else is at stake is certain only under the player's lock, and locks are taken all at once.
                if (needed := await self._locks(session, user_id)) <= held:
                    async with AsyncExitStack() as modes, voting.forgetting(session, user_id, now):
                        for mode in MODES.values():
                            await modes.enter_async_context(mode.forgetting(session, user_id, now))
                        await privacy.erase(session, user_id)
                    break
            held |= needed
        self.sightings.forget(user_id)
        self._remember(user_id, players.DEFAULTS)
        return await self._remains(user_id, now)

    async def _remains(self, user_id: int, now: datetime) -> Remains:
        session = self.database.reads
        spent = [day for day in calendar.sealed_days(now) if await dailies.attempt_is_spent(session, user_id, day)]
        return Remains(calendar.unsealed_at(spent[-1]) if spent else None, bool(await entries.hiding(session, user_id)))
