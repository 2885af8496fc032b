"""Players' settings, which every interaction needs."""

from collections import OrderedDict
from dataclasses import replace
from typing import Any

from bot.core.actor import Actor
from bot.core.services import Service, Services
from data import players
from data.players import Preferences
from data.rankings import zone_changes

_REMEMBERED = 5000


class PlayerSettings(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._recent: OrderedDict[int, Preferences] = OrderedDict()
        """A cache of recent players' settings. It can be out of date only if another process shares the database."""

    def remember(self, user_id: int, preferences: Preferences) -> Preferences:
        self._recent[user_id] = preferences
        self._recent.move_to_end(user_id)
        if len(self._recent) > _REMEMBERED:
            self._recent.popitem(last=False)
        return preferences

    def last_known(self, user_id: int) -> Preferences:
        """Return a player's cached settings, so that refusing them under load needs no query."""
        return self._recent.get(user_id, players.DEFAULTS)

    async def of(self, user_id: int) -> Preferences:
        if self.database.shared:
            return self.remember(user_id, await players.get(self.database.reads, user_id))
        found = self._recent.get(user_id) or await players.get(self.database.reads, user_id)
        # A change that was committed during the read is remembered already, and is the newer.
        return self.remember(user_id, self._recent.get(user_id, found))

    async def change(self, actor: Actor, **values: Any) -> Preferences:
        async with self.database.transaction(actor.user_id) as session:
            preferences = replace(await players.get(session, actor.user_id), **values)
            async with zone_changes.following(session, actor.user_id, self.clock()):
                await players.put(session, actor.user_id, preferences)
        return self.remember(actor.user_id, preferences)
