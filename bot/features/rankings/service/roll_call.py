"""Has Discord asked whether the players on a page of a ranking are still members. The bot is not told who leaves."""

from datetime import timedelta

from bot.core.actor import Actor
from bot.core.services import Service
from data import timers
from data.rankings import presence
from data.rankings.boards import Page
from data.timers import Timer

MEMBER_CHECK = Timer("member check")
"""Its subject is the server, and its part is the player."""
_ASK_AGAIN_AFTER = timedelta(hours=1)


class RollCall(Service):
    async def ask_about(self, actor: Actor, page: Page) -> None:
        """A guest cannot look a server's members up."""
        server_id, now = actor.server(), self.clock()
        shown = [row.user_id for row in page.standings if row.user_id != actor.user_id]
        if actor.guest or not shown:
            return
        if due := await presence.unchecked(self.database.reads, server_id, shown, now - _ASK_AGAIN_AFTER):
            async with self.database.transaction(server_id, *due) as session:
                for user_id in await presence.set_checked(session, server_id, due, now):
                    timers.wake(session, MEMBER_CHECK.of(server_id, user_id), user_id)
