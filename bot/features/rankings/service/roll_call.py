"""Asks Discord whether the players in a ranking are still members. The bot is not told who leaves."""

from datetime import timedelta

from bot.core.actor import Actor
from bot.core.services import Service
from data import timers
from data.periods import Period, Span
from data.rankings import boards, presence
from data.rankings.boards import Page, Viewpoint
from data.timers import Timer

MEMBER_CHECK = Timer("member check")
"""Its subject is the server, and its part is the player."""
_ASK_AGAIN_AFTER = timedelta(hours=1)
_PERIODS = Period.WEEK, Period.MONTH, Period.ALL


class RollCall(Service):
    async def ask_about(self, actor: Actor, page: Page) -> None:
        """A guest cannot look a server's members up."""
        if not actor.guest:
            await self._ask(actor.server(), [row.user_id for row in page.standings if row.user_id != actor.user_id])

    async def ask_about_leaders(self, server_id: int, day: int) -> None:
        """A page is asked about only after it was shown, so this finds a leader who has left before anyone looks."""
        reports, top = self.database.reports, Viewpoint(count=1)
        pages = [await boards.daily(reports, server_id, Span.around(period, day), top) for period in _PERIODS]
        pages.append(await boards.averages(reports, server_id, day, top))
        await self._ask(server_id, [row.user_id for page in pages for row in page.standings])

    async def _ask(self, server_id: int, user_ids: list[int]) -> None:
        now = self.clock()
        if user_ids and (
            due := await presence.unchecked(self.database.reads, server_id, user_ids, now - _ASK_AGAIN_AFTER)
        ):
            async with self.database.transaction(server_id, *due) as session:
                for user_id in await presence.set_checked(session, server_id, due, now):
                    timers.wake(session, MEMBER_CHECK.of(server_id, user_id), user_id)
