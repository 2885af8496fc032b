"""Who won a week, a month or a season. It is settled once, and then stays."""

from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import count

from bot.services import calendar
from bot.services.actor import Clock
from data import Database, Session, champions, entries, games, rankings, servers
from data.champions import Champion, Title
from data.periods import Period, Span
from data.rankings import Standing, Viewpoint
from data.servers import RoleFault, Server

IsMember = Callable[[int], Awaitable[bool]]
"""Whether a user is still in the server."""

_PAGE = 100
_MOST_DAYS_SKIPPED = 2


async def final_at(session: Session, server: Server, day: int) -> datetime:
    """When the results up to a day stop changing: at its close, or at that of a game from before a move east."""
    closes = calendar.closes(day, server.zone)
    return max(closes, await entries.last_close(session, server.id, range(day - _MOST_DAYS_SKIPPED, day + 1)) or closes)


async def reigning_month(session: Session, server: Server, now: datetime) -> tuple[Span, datetime]:
    """The latest month whose results are final, and when the next one's are."""
    month = Span.around(Period.MONTH, calendar.today_in(server, now))
    if await final_at(session, server, month.before.days[-1]) > now:
        month = month.before
    return month.before, await final_at(session, server, month.days[-1])


@dataclass(frozen=True)
class Champions:
    database: Database
    clock: Clock

    async def _contenders(self, server_id: int, span: Span) -> AsyncIterator[Standing]:
        """Those who won a daily, best first."""
        for skip in count(0, _PAGE):
            page = await rankings.daily(self.database.reports, server_id, span, Viewpoint(skip=skip, count=_PAGE))
            winners = [standing for standing in page.standings if standing.wins]
            for standing in winners:
                yield standing
            if len(winners) < _PAGE:
                return

    async def _winners(self, server_id: int, span: Span, is_member: IsMember) -> list[Champion]:
        winners: list[Standing] = []
        async for standing in self._contenders(server_id, span):
            if winners and standing.place != winners[0].place:
                break
            if await is_member(standing.user_id):
                winners.append(standing)
        return [Champion(winner.user_id, winner.name, winner.points) for winner in winners]

    async def crown(self, server_id: int, span: Span, is_member: IsMember) -> Title | None:
        """The title of a period that is over. None if nobody who is still here won a daily in it."""
        if title := await champions.title(self.database.reads, server_id, span):
            return title
        if not (winners := await self._winners(server_id, span, is_member)):
            return None
        async with self.database.transaction(server_id, *(winner.user_id for winner in winners)) as session:
            if await champions.title(session, server_id, span) is None:
                # One of them may have deleted their data during the look-ups.
                await champions.add(
                    session, server_id, span, [w for w in winners if await games.has_any(session, w.user_id)]
                )
            return await champions.title(session, server_id, span)

    async def report_role(self, server: Server, fault: RoleFault | None) -> None:
        """Note how passing on the role went, unless another has been chosen since."""
        async with self.database.transaction(server.id) as session:
            stored = await servers.get(session, server.id)
            if stored.champion_role_id == server.champion_role_id and stored.role_fault is not fault:
                await servers.put(session, replace(stored, role_fault=fault))
