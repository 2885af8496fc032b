"""Who won a week, a month or a season. A title is awarded once, and changes only if an admin hides or strikes."""

from collections.abc import AsyncIterator, Collection
from dataclasses import replace
from datetime import datetime
from itertools import count
from typing import Any

from bot.core import calendar
from bot.core.restores import LostTime
from bot.core.services import Service
from bot.features.rankings.service.roll_call import IsMember
from data import Session, champions, games, outbox, servers, timers
from data.champions import ROLE_TIMER, SEASON_MESSAGE, SEASON_TIMER, Champion, Honour, Title
from data.day_tables import TABLE_MESSAGE
from data.outbox import State
from data.periods import Period, Span
from data.rankings import boards, entries, seasons
from data.rankings.boards import RankingRow
from data.servers import Server

_BOARDS = {Honour.CHAMPION: boards.DAILY, Honour.IMPROVED: boards.GAINS}
_ROWS_AT_ONCE = 200
_MOST_DAYS_SKIPPED = 2


async def final_at(session: Session, server: Server, day: int) -> datetime:
    """The time at which the results up to a day are final. A game from before a move east can end after its close."""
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
    # One of the winners may have deleted their data during the look-ups.
    await champions.add(session, server_id, span, [w for w in winners if await games.has_any(session, w.user_id)])


class Champions(Service):
    async def _terms(self, server_id: int, span: Span) -> dict[str, Any]:
        """The values for the queries of a span's boards."""
        terms: dict[str, Any] = {"period": span.period, "number": span.number}
        if span.period is Period.WEEK:
            zone = (await servers.get(self.database.reads, server_id)).zone
            terms |= {"first_day": span.days[0], "now": calendar.closes(span.days[-1], zone)}
        return terms

    async def _best_first(self, server_id: int, span: Span, honour: Honour) -> AsyncIterator[RankingRow]:
        terms = await self._terms(server_id, span)
        for skip in count(0, _ROWS_AT_ONCE):
            rows = await _BOARDS[honour].leaders(self.database.reports, server_id, skip, _ROWS_AT_ONCE, **terms)
            for row in rows:
                yield row
            if len(rows) < _ROWS_AT_ONCE:
                return

    async def _winners(
        self, server_id: int, span: Span, honour: Honour, is_member: IsMember, others: Collection[Champion]
    ) -> list[Champion]:
        """Choose a title's winners among the present members. `others` have a title already, and are passed over."""
        best, taken = list[RankingRow](), {other.user_id for other in others}
        async for row in self._best_first(server_id, span, honour):
            if not (row.wins or row.points) or (best and (row.points, row.wins) != (best[0].points, best[0].wins)):
                break
            if row.user_id not in taken and await is_member(row.user_id):
                best.append(row)
        return [Champion(row.user_id, row.name, row.points, row.games, honour) for row in best]

    async def crown(self, server_id: int, span: Span, is_member: IsMember) -> Title | None:
        """Award the title of a period that is over. Returns None if no present member won a daily in it."""
        if title := await champions.title(self.database.reads, server_id, span):
            return title
        winners: list[Champion] = []
        for honour in _honours(span):
            winners += await self._winners(server_id, span, honour, is_member, winners)
        if not winners:
            return None
        async with self.database.transaction(server_id, *(winner.user_id for winner in winners)) as session:
            if await champions.title(session, server_id, span) is None:
                await _seat(session, server_id, span, winners)
            return await champions.title(session, server_id, span)

    async def pass_on(self, server_id: int, user_id: int, is_member: IsMember) -> None:
        """An admin has changed which of a player's results count. Award anew each title that they hold or deserve."""
        won = await champions.won_by(self.database.reads, user_id)
        for title in await champions.of_server(self.database.reads, server_id):
            terms, above, reseated = await self._terms(server_id, title.span), list[Champion](), False
            for honour in _honours(title.span):
                holders, holds = title.of(honour), (server_id, title.span, honour) in won
                own = await _BOARDS[honour].row_of(self.database.reports, server_id, user_id, **terms)
                # A title stands while its holder's figures do, whoever has left or come back since it was awarded.
                stands = own and Champion(user_id, own.name, own.points, own.games, honour) in holders
                # A holder who has since left the server keeps the title from anyone who scored less.
                deserves = own and all(own.points >= holder.points for holder in holders)
                if reseated or ((holds or deserves) and not stands):
                    winners = await self._winners(server_id, title.span, honour, is_member, above)
                    if reseated := holds or reseated or any(winner.user_id == user_id for winner in winners):
                        await self._reseat(server_id, title, honour, holders := winners)
                above = holders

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
        """Name a season's winners in its channel. If its last daily is still open, return when to try again."""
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


async def drop_lost_seasons(session: Session, lost: LostTime) -> None:
    """After a restore, the winners of a season are not named if that fell due in the lost time."""
    for server_id, number in await champions.seasons_to_name(session):
        server, following = await servers.get(session, server_id), await seasons.get(session, server_id, number + 1)
        if following and await final_at(session, server, following.first_day - 1) <= lost.until:
            await outbox.remove(session, SEASON_MESSAGE.of(server_id, number))


async def announce_season(session: Session, server_id: int, number: int, channel_id: int) -> None:
    """Have the winners of a season that has just ended named in a channel, once they are known."""
    await outbox.expect(session, SEASON_MESSAGE.of(server_id, number), channel_id)
    timers.wake(session, SEASON_TIMER.of(server_id, number))
