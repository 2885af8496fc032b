"""Who won a week, a month or a season. It is settled once, and changes only if an admin hides or strikes."""

from dataclasses import replace
from datetime import datetime
from itertools import groupby
from typing import Any

from bot.core import calendar
from bot.core.services import Service
from bot.features.rankings.service.roll_call import IsMember
from data import Session, champions, games, outbox, servers, timers
from data.champions import ROLE_TIMER, SEASON_MESSAGE, SEASON_TIMER, Champion, Honour, Title
from data.day_tables import TABLE_MESSAGE
from data.outbox import State
from data.periods import Period, Span
from data.rankings import boards, entries, seasons
from data.rankings.boards import Viewpoint
from data.servers import Server

_BOARDS = {Honour.CHAMPION: boards.daily, Honour.IMPROVED: boards.gains}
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


def _honours(span: Span) -> list[Honour]:
    return list(Honour) if span.period is Period.WEEK else [Honour.CHAMPION]


async def _seat(session: Session, server_id: int, span: Span, winners: list[Champion]) -> None:
    # One of them may have deleted their data during the look-ups.
    await champions.add(session, server_id, span, [w for w in winners if await games.has_any(session, w.user_id)])


class Champions(Service):
    async def _winners(self, server_id: int, span: Span, honour: Honour, is_member: IsMember) -> list[Champion]:
        """The best members of those who won a daily, or of those who were above their average."""
        page = await _BOARDS[honour](self.database.reports, server_id, span, boards.EVERYONE)
        for _, tied in groupby((row for row in page.standings if row.wins or row.points), key=lambda row: row.place):
            if members := [row for row in tied if await is_member(row.user_id)]:
                return [Champion(row.user_id, row.name, row.points, honour) for row in members]
        return []

    async def crown(self, server_id: int, span: Span, is_member: IsMember) -> Title | None:
        """The title of a period that is over. None if nobody who is still here won a daily in it."""
        if title := await champions.title(self.database.reads, server_id, span):
            return title
        winners = [w for honour in _honours(span) for w in await self._winners(server_id, span, honour, is_member)]
        if not winners:
            return None
        async with self.database.transaction(server_id, *(winner.user_id for winner in winners)) as session:
            if await champions.title(session, server_id, span) is None:
                await _seat(session, server_id, span, winners)
            return await champions.title(session, server_id, span)

    async def pass_on(self, server_id: int, user_id: int, is_member: IsMember) -> None:
        """An admin has changed which of a player's results count. Settle each title that they hold or now deserve."""
        won, view = await champions.won_by(self.database.reads, user_id), Viewpoint(user_id=user_id, count=0)
        for title in await champions.of_server(self.database.reads, server_id):
            for honour in _honours(title.span):
                holds = (server_id, title.span, honour) in won
                own = (await _BOARDS[honour](self.database.reports, server_id, title.span, view)).own
                # A holder who has since left the server keeps the title from anyone who scored less.
                if holds or (own and all(own.points >= holder.points for holder in title.of(honour))):
                    winners = await self._winners(server_id, title.span, honour, is_member)
                    if holds or any(winner.user_id == user_id for winner in winners):
                        await self._reseat(server_id, title, honour, winners)

    async def _reseat(self, server_id: int, title: Title, honour: Honour, winners: list[Champion]) -> None:
        span = title.span
        async with self.database.transaction(server_id, *(winner.user_id for winner in winners)) as session:
            await champions.unseat(session, server_id, span, honour)
            await _seat(session, server_id, span, winners)
            await outbox.outdate(session, TABLE_MESSAGE.of(server_id, title.day or 0))
            if span.period is Period.SEASON:
                await outbox.outdate(session, SEASON_MESSAGE.of(server_id, span.number))
            elif span.period is Period.MONTH:
                timers.wake(session, ROLE_TIMER.of(server_id))

    async def note_role(self, server_id: int, **values: Any) -> None:
        """Store what became of the champion role."""
        async with self.database.transaction(server_id) as session:
            await servers.put(session, replace(await servers.get(session, server_id), **values))

    async def season_title(self, server_id: int, number: int) -> tuple[Title, datetime] | None:
        """A season's title, and when an admin ended the season."""
        title = await champions.title(self.database.reads, server_id, Span(Period.SEASON, number))
        following = await seasons.get(self.database.reads, server_id, number + 1)
        return (title, following.started_at) if title and following else None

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
