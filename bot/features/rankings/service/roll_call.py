"""Asks Discord whether the players in a ranking are still members. The bot is not told who leaves."""

from collections.abc import Awaitable, Callable, Collection
from datetime import timedelta

from bot.core.services import Service
from bot.features.rankings.service.rankings import leave
from data import timers
from data.rankings import membership
from data.timers import Timer

IsMember = Callable[[int], Awaitable[bool]]
"""Whether a user is still in the server."""

ROLL_CALL = Timer("roll call")
_ASK_AGAIN_AFTER = timedelta(hours=1)


class RollCall(Service):
    async def _due(self, server_id: int, user_ids: Collection[int]) -> list[int]:
        since = self.clock() - _ASK_AGAIN_AFTER
        return await membership.unchecked(self.database.reads, server_id, user_ids, since) if user_ids else []

    async def ask(self, server_id: int, user_ids: Collection[int], is_member: IsMember) -> bool:
        """Take those who have left off the server's rankings, and return whether there were any."""
        any_left = False
        for user_id in await self._due(server_id, user_ids):
            stays = await is_member(user_id)
            async with self.database.transaction(server_id, user_id) as session:
                await membership.set_checked(session, server_id, user_id, self.clock())
                if not stays:
                    await leave(self.services, session, server_id, user_id)
                    any_left = True
        return any_left

    async def ask_later(self, server_id: int, user_ids: Collection[int]) -> None:
        """Have a timer ask about each of these players, so that nobody waits for Discord's answers."""
        if due := await self._due(server_id, user_ids):
            async with self.database.transaction(*due) as session:
                for user_id in due:
                    timers.wake(session, ROLL_CALL.of(server_id, user_id), user_id)
