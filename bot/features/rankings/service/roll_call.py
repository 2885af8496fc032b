"""Asks Discord whether the players in a ranking are still members. The bot is not told who leaves."""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from datetime import timedelta

from bot.core.actor import Actor
from bot.core.services import Service
from bot.features.rankings.service.rankings import Ranking
from data.rankings import membership

IsMember = Callable[[int], Awaitable[bool]]
"""Whether a user is still in the server."""

_ASK_AGAIN_AFTER = timedelta(hours=1)
# Discord allows three seconds for an answer.
PATIENCE_SECONDS = 1.0


class RollCall(Service):
    async def ask(
        self, server_id: int, user_ids: Collection[int], is_member: IsMember, until: float | None = None
    ) -> bool:
        """Take those who have left off the server's rankings, and return whether there were any.

        `until` is a time by the event loop's clock. Whoever has no answer by then is asked about the next time.
        """
        now, answers = self.clock(), dict[int, bool]()

        async def look_up(user_id: int) -> None:
            answers[user_id] = await is_member(user_id)

        due = user_ids and await membership.unchecked(self.database.reads, server_id, user_ids, now - _ASK_AGAIN_AFTER)
        with suppress(TimeoutError):
            async with asyncio.timeout_at(until):
                await asyncio.gather(*map(look_up, due))
        if answers:
            async with self.database.transaction(server_id) as session:
                await membership.set_checked(session, server_id, answers, now)
        return not all(answers.values())

    async def without_leavers(
        self, actor: Actor, read: Callable[[], Awaitable[Ranking]], is_member: IsMember
    ) -> Ranking:
        """Read a page until nobody on it has left. A guest cannot look a server's members up."""
        until = asyncio.get_running_loop().time() + PATIENCE_SECONDS
        while True:
            ranking = await read()
            others = [row.user_id for row in ranking.page.standings if row.user_id != actor.user_id]
            if actor.guest or not await self.ask(actor.server(), others, is_member, until):
                return ranking
