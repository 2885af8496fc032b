"""Who won a week, a month or a season. It is settled once, and then stays."""

from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import replace
from datetime import datetime
from itertools import count

from bot.core import calendar
from bot.core.services import Service
from data import Session, champions, games, outbox, servers, timers
from data.champions import SEASON_MESSAGE, SEASON_TIMER, Champion, Title
from data.outbox import State
from data.periods import Period, Span
from data.rankings import boards, entries, seasons
from data.rankings.boards import RankingRow, Viewpoint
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


class Champions(Service):
    async def _contenders(self, server_id: int, span: Span) -> AsyncIterator[RankingRow]:
        """Those who won a daily, best first."""
        for skip in count(0, _PAGE):
            page = await boards.daily(self.database.reports, server_id, span, Viewpoint(skip=skip, count=_PAGE))
            winners = [standing for standing in page.standings if standing.wins]
            for standing in winners:
                yield standing
            if len(winners) < _PAGE:
                return

    async def _winners(self, server_id: int, span: Span, is_member: IsMember) -> list[Champion]:
        winners: list[RankingRow] = []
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

    async def season_title(self, server_id: int, number: int) -> Title | None:
        return await champions.title(self.database.reads, server_id, Span(Period.SEASON, number))

    async def name_season(self, server_id: int, number: int, is_member: IsMember) -> datetime | None:
        """Name a season's winners in the reserved channel. Returns when to, if its last daily is still open."""
        reads, key = self.database.reads, SEASON_MESSAGE.of(server_id, number)
        server, following = await servers.get(reads, server_id), await seasons.get(reads, server_id, number + 1)
        if following and (final := await final_at(reads, server, following.first_day - 1)) > self.clock():
            return final
        title = await self.crown(server_id, Span(Period.SEASON, number), is_member)
        async with self.database.transaction(server_id) as session:
            if (reserved := await outbox.get(session, key)) and reserved.state is State.AWAITED:
                await outbox.remove(session, key)
                if title:
                    await outbox.post(session, key, reserved.channel_id)
        return None


async def announce_season(session: Session, server_id: int, number: int, channel_id: int) -> None:
    """Have the winners of a season that has just ended named in a channel, once they are known."""
    await outbox.expect(session, SEASON_MESSAGE.of(server_id, number), channel_id)
    timers.wake(session, SEASON_TIMER.of(server_id, number))
