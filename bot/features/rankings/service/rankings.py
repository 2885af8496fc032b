"""A venue's rankings, present and past."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto

from bot.core.actor import Actor
from bot.core.events import Event
from bot.core.paging import Paging
from bot.core.refusals import BaseReason, Reason, Refusal
from bot.core.services import Service, Services
from bot.core.venues import Venues
from bot.features.rankings.service.upkeep import StreakUpkeep
from data import Session, dailies
from data.periods import Period, Span
from data.rankings import (
    boards,
    day_results,
    entries,
    membership,
    participants,
    seasons,
    zone_changes,
)
from data.rankings.boards import Page, Viewpoint
from data.rankings.membership import Venue
from data.rankings.seasons import Season

PAGE_SIZE = 10
_MAX_PAGE = 1_000_000

PLAYER_LEFT: Event[[Session, int, int], None] = Event()
"""A player has left a venue or its rankings. The venue's ID comes first."""


class RankingReason(BaseReason):
    NO_PAST = auto()


class Leaderboard(StrEnum):
    AVERAGE = "average"
    DAILY = "daily"
    FORM = "form"
    BEST = "best"
    STREAK = "streak"

    @property
    def has_periods(self) -> bool:
        return self in (Leaderboard.DAILY, Leaderboard.BEST)


@dataclass(frozen=True, slots=True)
class Timeline:
    """A venue's first and present days, and its seasons."""

    today: int
    first_day: int
    """The day of the venue's first ranked game."""
    seasons: dict[int, Season]

    @property
    def first_season(self) -> int:
        """The number of the earliest season. If older seasons' starts were not stored, this season includes them."""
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
        """The period with this number, kept between the first that there is and the present one."""
        first = self.first_season if period is Period.SEASON else Span.around(period, 1).number
        return Span(period, max(first, min(number, self.present(period).number)))


@dataclass(frozen=True, slots=True)
class Ranking:
    board: Leaderboard
    span: Span
    timeline: Timeline
    page: Page
    paging: Paging
    hidden: bool = False
    """Whether an admin has hidden the player who asks."""
    coach_score: int | None = None
    """The coach's score, in the ranking of one daily."""

    @property
    def past(self) -> bool:
        return self.span != self.timeline.present(self.span.period)


async def leave(services: Services, session: Session, venue_id: int, user_id: int) -> None:
    """Take a player out of a venue's rankings. The transaction must lock the player and the venue."""
    async with zone_changes.following(session, user_id, services.clock()):
        await membership.leave(session, venue_id, user_id)
    await participants.refresh(session, user_id, services.clock())
    await services.announce(PLAYER_LEFT, session, venue_id, user_id)


class Rankings(Service):
    async def _page(self, server_id: int, board: Leaderboard, span: Span, today: int, view: Viewpoint) -> Page:
        session = self.database.reports
        match board:
            case Leaderboard.AVERAGE:
                return await boards.AVERAGES.page(session, server_id, view, number=today)
            case Leaderboard.DAILY if span.period is Period.TODAY and view is not boards.EVERYONE:
                return await day_results.page(session, server_id, span.number, view)
            case Leaderboard.DAILY:
                return await boards.DAILY.page(session, server_id, view, period=span.period, number=span.number)
            case Leaderboard.BEST:
                return await boards.BEST.page(session, server_id, view, period=span.period, number=span.number)
            case Leaderboard.STREAK:
                await self.services[StreakUpkeep].recheck(server_id)
                return await boards.STREAKS.page(session, server_id, view, number=today, now=self.clock())
            case Leaderboard.FORM:
                return await boards.FORM.page(session, server_id, view, number=today)

    async def _timeline(self, actor: Actor) -> Timeline:
        session, venue_id, today = self.database.reads, actor.venue(), await self.services[Venues].today(actor)
        first_day = await entries.first_day(session, venue_id)
        return Timeline(today, first_day or today, await seasons.of_server(session, venue_id))

    async def _ranking(
        self, actor: Actor, board: Leaderboard, period: Period, which: int | None, view: Viewpoint
    ) -> Ranking:
        timeline = await self._timeline(actor)
        span = timeline.nearest(period, which) if which is not None and board.has_periods else timeline.present(period)
        page = await self._page(actor.venue(), board, span, timeline.today, view)
        return Ranking(board, span, timeline, page, Paging.nearest(view.skip // view.count, view.count, page.players))

    async def ranking(
        self, actor: Actor, board: Leaderboard, period: Period, number: int = 0, *, which: int | None = None
    ) -> Ranking:
        """Read one page. `which` is the number of a day, week, month or season, and by default the present one."""
        number = max(0, min(number, _MAX_PAGE))
        view = Viewpoint(user_id=actor.user_id, skip=number * PAGE_SIZE, count=PAGE_SIZE)
        ranking = await self._ranking(actor, board, period, which, view)
        if ranking.paging.number != number:
            return await self.ranking(actor, board, period, ranking.paging.number, which=which)
        reads, is_daily = self.database.reads, (board, period) == (Leaderboard.DAILY, Period.TODAY)
        daily = await dailies.get(reads, ranking.span.number) if is_daily else None
        hidden = await membership.is_hidden(reads, actor.venue(), actor.user_id)
        return replace(ranking, hidden=hidden, coach_score=daily.par if daily else None)

    async def on_date(self, actor: Actor, board: Leaderboard, period: Period, day: int) -> Ranking:
        """The first page of the day, week, month or season that holds a daily."""
        timeline = await self._timeline(actor)
        if not board.has_periods or period is Period.ALL:
            raise Refusal(RankingReason.NO_PAST)
        if not 1 <= day <= timeline.today:
            raise Refusal(Reason.NO_SUCH_DAILY, today=timeline.today)
        return await self.ranking(actor, board, period, which=timeline.around(period, day).number)

    async def whole(self, actor: Actor, board: Leaderboard, period: Period, which: int) -> Ranking:
        """Read a whole ranking as one page, for an admin's export."""
        actor.managed_server()
        return await self._ranking(actor, board, period, which, boards.EVERYONE)

    async def venues(self, actor: Actor) -> list[Venue]:
        """The servers and groups whose rankings a player is in."""
        return await membership.venues_of(self.database.reads, actor.user_id)

    async def leave(self, actor: Actor, venue_id: int) -> None:
        """Take a player out of a venue's rankings until they play there again."""
        async with self.database.transaction(actor.user_id, venue_id) as session:
            await leave(self.services, session, venue_id, actor.user_id)
