"""A server's rankings, present and past, and a player's statistics."""

from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum

from bot.locales import translatable
from bot.services import calendar, streaks
from bot.services.actor import Actor, Clock
from bot.services.refusals import BaseReason, Reason, Refusal
from data import Database, duels, entries, history, puzzles, rankings, seasons, servers
from data.duels import Rivalry
from data.history import Figures
from data.periods import Period, Span
from data.puzzles import Progress
from data.rankings import FORM_DAYS, Page, Viewpoint
from data.seasons import Season
from data.servers import Server

__all__ = ["PAGE_SIZE", "Leaderboard", "Period", "Ranking", "Standings", "Stats"]

PAGE_SIZE = 10
_MAX_PAGE = 1_000_000
_EVERYONE = Viewpoint(count=PAGE_SIZE * _MAX_PAGE)


class RankingReason(BaseReason):
    NO_PAST = translatable("A date goes with the Daily and Best boards, for a day, a week, a month or a season.")


class Leaderboard(StrEnum):
    DAILY = "daily"
    FORM = "form"
    BEST = "best"
    STREAK = "streak"

    @property
    def has_periods(self) -> bool:
        return self in (Leaderboard.DAILY, Leaderboard.BEST)


@dataclass(frozen=True, slots=True)
class Timeline:
    """Where a server's periods lie."""

    today: int
    first_day: int
    """The day of its first ranked game."""
    seasons: dict[int, Season]

    @property
    def first_season(self) -> int:
        """Above 1 where seasons ended before their starts were kept. It then stands for all of those."""
        return min(self.seasons, default=2) - 1

    def around(self, period: Period, day: int) -> Span:
        day = max(1, min(day, self.today))
        if period is not Period.SEASON:
            return Span.around(period, day)
        begun = (season.number for season in self.seasons.values() if season.first_day <= day)
        return Span(period, max(begun, default=self.first_season))

    def earliest(self, period: Period) -> Span:
        return Span(period, self.first_season) if period is Period.SEASON else self.around(period, self.first_day)

    def present(self, period: Period) -> Span:
        return (
            Span(period, max(self.seasons, default=1)) if period is Period.SEASON else self.around(period, self.today)
        )

    def nearest(self, period: Period, number: int) -> Span:
        """That one, if it has ever been."""
        first = self.first_season if period is Period.SEASON else Span.around(period, 1).number
        return Span(period, max(first, min(number, self.present(period).number)))


@dataclass(frozen=True, slots=True)
class Ranking:
    board: Leaderboard
    span: Span
    timeline: Timeline
    page: Page
    number: int = 0
    """Of the page, from 0."""
    hidden: bool = False
    """Whether the player who asks is left out."""

    @property
    def pages(self) -> int:
        return max(1, -(-self.page.players // PAGE_SIZE))

    @property
    def past(self) -> bool:
        return self.span != self.timeline.present(self.span.period)


@dataclass(frozen=True, slots=True)
class Stats:
    figures: Figures
    streak: int
    longest_streak: int
    rivalries: list[Rivalry]
    hidden: bool = False
    """Whether this is another player, who is left out of the server's rankings. Only an admin gets their figures."""
    puzzles: Progress | None = None
    """One's own."""


@dataclass(frozen=True)
class Standings:
    database: Database
    clock: Clock

    async def _page(self, server: Server, board: Leaderboard, span: Span, view: Viewpoint, now: datetime) -> Page:
        session = self.database.reports
        match board:
            case Leaderboard.DAILY:
                return await rankings.daily(session, server.id, span, view)
            case Leaderboard.BEST:
                return await rankings.best(session, server.id, span, view)
            case Leaderboard.STREAK:
                return await rankings.streaks(session, server.id, calendar.open_days(server, now), view)
            case Leaderboard.FORM:
                today = calendar.today_in(server, now)
                return await rankings.form(session, server.id, range(today - FORM_DAYS + 1, today + 1), view)

    async def _timeline(self, actor: Actor) -> Timeline:
        session = self.database.reads
        server = await servers.get(session, actor.server())
        today, first_day = calendar.today_in(server, self.clock()), await rankings.first_day(session, server.id)
        return Timeline(today, first_day or today, await seasons.of_server(session, server.id))

    async def _ranking(
        self, actor: Actor, board: Leaderboard, period: Period, which: int | None, view: Viewpoint
    ) -> Ranking:
        timeline, server = await self._timeline(actor), await servers.get(self.database.reads, actor.server_id)
        span = timeline.nearest(period, which) if which is not None and board.has_periods else timeline.present(period)
        return Ranking(board, span, timeline, await self._page(server, board, span, view, self.clock()))

    async def ranking(
        self, actor: Actor, board: Leaderboard, period: Period, number: int = 0, *, which: int | None = None
    ) -> Ranking:
        """One page. `which` is the number of a day, week, month or season, and by default the present one."""
        number = max(0, min(number, _MAX_PAGE))
        view = Viewpoint(user_id=actor.user_id, skip=number * PAGE_SIZE, count=PAGE_SIZE)
        ranking = await self._ranking(actor, board, period, which, view)
        if number >= ranking.pages:
            return await self.ranking(actor, board, period, ranking.pages - 1, which=which)
        hidden = ranking.page.own is None and actor.user_id in await entries.hidden(self.database.reads, actor.server())
        return replace(ranking, number=number, hidden=hidden)

    async def on_date(self, actor: Actor, board: Leaderboard, period: Period, day: int) -> Ranking:
        """The first page of the day, week, month or season that holds a daily."""
        timeline = await self._timeline(actor)
        if not board.has_periods or period is Period.ALL:
            raise Refusal(RankingReason.NO_PAST)
        if not 1 <= day <= timeline.today:
            raise Refusal(Reason.NO_SUCH_DAILY, today=timeline.today)
        return await self.ranking(actor, board, period, which=timeline.around(period, day).number)

    async def whole(self, actor: Actor, board: Leaderboard, period: Period, which: int) -> Ranking:
        """Every place on one page, for an admin."""
        if actor.server() and not actor.manages_server:
            raise Refusal(Reason.NOT_ADMIN)
        return await self._ranking(actor, board, period, which, _EVERYONE)

    async def stats(self, actor: Actor, user_id: int) -> Stats:
        """One's own figures from everywhere; of another player, what counts in this server."""
        session, now, own = self.database.reports, self.clock(), user_id == actor.user_id
        rivalries = await duels.rivalries(session, actor.user_id, None if own else user_id, actor.place_id)
        if own:
            streak = await streaks.everywhere(session, user_id, now, actor.server_id)
            figures, progress = await history.figures(session, user_id), await puzzles.progress(session, user_id)
            return Stats(figures, streak.current, streak.longest, rivalries, puzzles=progress)
        hidden = actor.server_id is not None and user_id in await entries.hidden(session, actor.server_id)
        if actor.server_id is None or (hidden and not actor.manages_server):
            return Stats(Figures(), 0, 0, rivalries, hidden)
        streak = await streaks.in_server(session, await servers.get(session, actor.server_id), user_id, now)
        figures = await history.figures(session, user_id, actor.server_id)
        return Stats(figures, streak.current, streak.longest, rivalries, hidden)
