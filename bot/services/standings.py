"""Rankings and statistics."""

from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum
from itertools import count, takewhile

from bot.services import calendar
from bot.services.actor import Actor, Clock
from data import Database, duels, entries, history, rankings, servers
from data.duels import Rivalry
from data.history import Days, Figures
from data.rankings import Page, Viewpoint
from data.servers import Server

PAGE_SIZE = 10
FORM_DAYS = 30
_MAX_PAGE = 1_000_000


class Leaderboard(StrEnum):
    DAILY = "daily"
    FORM = "form"
    BEST = "best"
    STREAK = "streak"

    @property
    def has_periods(self) -> bool:
        return self in (Leaderboard.DAILY, Leaderboard.BEST)


class Period(StrEnum):
    TODAY = "today"
    WEEK = "week"
    MONTH = "month"
    SEASON = "season"
    ALL = "all"


@dataclass(frozen=True, slots=True)
class Ranking:
    board: Leaderboard
    period: Period
    number: int
    """Of the page, from 0."""
    page: Page
    today: int
    season: int
    hidden: bool
    """Whether the player who asks is left out."""

    @property
    def pages(self) -> int:
        return max(1, -(-self.page.players // PAGE_SIZE))


@dataclass(frozen=True, slots=True)
class Stats:
    figures: Figures
    streak: int
    longest_streak: int
    rivalries: list[Rivalry]


def streak_to(days: Days, last: int) -> int:
    """How many days in a row were played out, counting back from this one."""
    return sum(1 for _ in takewhile(days.played_out.__contains__, count(last, -1)))


def current_streak(days: Days, today: int) -> int:
    """Yesterday's streak stands while today's daily can still be played out."""
    finished = today in days.played_out or today in days.given_up
    return streak_to(days, today if finished else today - 1)


def longest_streak(days: Days) -> int:
    return max((streak_to(days, day) for day in days.played_out if day + 1 not in days.played_out), default=0)


@dataclass(frozen=True)
class Standings:
    database: Database
    clock: Clock

    async def _page(self, server: Server, board: Leaderboard, period: Period, view: Viewpoint) -> Page:
        session, now = self.database.reports, self.clock()
        today = calendar.today(now, server.zone)
        if board is Leaderboard.FORM:
            return await rankings.page(session, rankings.FORM, view, since=now - timedelta(days=FORM_DAYS))
        if board is Leaderboard.STREAK:
            return await rankings.page(session, rankings.STREAKS, view, days=range(today - 1, today + 1))
        if period in (Period.SEASON, Period.ALL):
            query = rankings.DAILY_SINCE if board is Leaderboard.DAILY else rankings.BEST_SINCE
            since = server.season_started_at if period is Period.SEASON else None
            return await rankings.page(session, query, view, since=since)
        date = calendar.date_of(today)
        first = today - {Period.TODAY: 0, Period.WEEK: date.weekday(), Period.MONTH: date.day - 1}[period]
        query = rankings.DAILY_IN_DAYS if board is Leaderboard.DAILY else rankings.BEST_IN_DAYS
        return await rankings.page(
            session, query, view, days=range(first, today + 1), since=calendar.at(first, server.zone)
        )

    async def ranking(self, actor: Actor, board: Leaderboard, period: Period, number: int = 0) -> Ranking:
        server = await servers.get(self.database.reads, actor.server())
        number = min(number, _MAX_PAGE)
        page = await self._page(
            server, board, period, Viewpoint(server.id, actor.user_id, number * PAGE_SIZE, PAGE_SIZE)
        )
        hidden = page.own is None and actor.user_id in await entries.hidden(self.database.reads, server.id)
        ranking = Ranking(board, period, number, page, calendar.today(self.clock(), server.zone), server.season, hidden)
        return ranking if number < ranking.pages else await self.ranking(actor, board, period, ranking.pages - 1)

    async def of_daily(self, server_id: int, day: int, top: int, user_id: int = 0) -> Page:
        view = Viewpoint(server_id, user_id, 0, top)
        return await rankings.page(self.database.reports, rankings.DAILY_IN_DAYS, view, days=range(day, day + 1))

    async def stats(self, actor: Actor, user_id: int) -> Stats:
        """One's own figures from everywhere; of another player, what counts in this server."""
        session = self.database.reports
        server = await servers.get(self.database.reads, actor.server_id)
        own = user_id == actor.user_id
        rivalries = await duels.rivalries(session, actor.user_id, None if own else user_id, actor.place_id)
        if not own and (not actor.server_id or user_id in await entries.hidden(session, actor.server_id)):
            return Stats(Figures(), 0, 0, rivalries)
        scope = None if own else actor.server_id
        days = await history.days(session, user_id, scope)
        streak = current_streak(days, calendar.today(self.clock(), server.zone))
        return Stats(await history.figures(session, user_id, scope), streak, longest_streak(days), rivalries)
