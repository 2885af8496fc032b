"""A player's figures and their month of dailies, as they or others may see them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import timedelta

from bot.core.actor import Actor
from bot.core.sealing import sealed_among
from bot.core.services import Service
from bot.core.trophies import WINNINGS, Winnings
from bot.core.venues import Venues
from bot.features.coaching.service.accuracy import Accuracies
from data import champions, duels, months, puzzles, tallies
from data.duels import Rivalry
from data.games import GameRecord
from data.months import DailyScore
from data.periods import Period, Span
from data.puzzles import Progress
from data.rankings import averages, membership, streaks, strikes
from data.rankings.streaks import Streak
from data.tallies import Tally
from engine import BEST_SCORE
from render.calendar import Day, Face

_STRUCK_SHOWN = 3
_RIVALS_SHOWN = 2
# No deal stays sealed for more than a week after a game on it has ended.
_LONGEST_SEAL = timedelta(days=8)


@dataclass(frozen=True, slots=True)
class Month:
    span: Span
    days: Mapping[int, Day]
    """How each day turned out, by its daily's number. A day on which nothing happened is left out."""
    today: int
    has_earlier: bool
    has_later: bool
    latest_game_id: int | None
    """The ID of the month's latest daily, if it has one."""


@dataclass(frozen=True, slots=True)
class Profile:
    """A profile holds those of a player's figures that others in a venue may see."""

    user_id: int
    average: int | None
    """The player's average in tenths, or None until they have one."""
    average_a_week_ago: int | None
    streak: Streak
    titles: int
    """The titles that the player has won against someone."""
    winnings: Sequence[Winnings]
    perfects: int
    coach_wins: int
    month: Month | None
    """The month to show, or None if the player has finished no daily."""


@dataclass(frozen=True, slots=True)
class Stats:
    """What one person sees in private. The tally and all that follows it are only in a player's own figures."""

    profile: Profile | None
    """The profile is None for another player who is not shown in this venue."""
    rivalries: Sequence[Rivalry] = ()
    hidden: bool = False
    """Tells an admin that the player is hidden. To anyone else a hidden player seems never to have played here."""
    tally: Tally = field(default_factory=Tally)
    accuracies: Sequence[int] = ()
    puzzles: Progress | None = None
    struck: Sequence[GameRecord] = ()


def _day(daily: DailyScore) -> Day:
    if daily.struck:
        return Day(Face.STRUCK)
    if daily.score is None:
        return Day(Face.LOST)
    if daily.score == BEST_SCORE:
        return Day(Face.PERFECT, daily.score)
    beat_coach = daily.coach_score is not None and daily.score > daily.coach_score
    return Day(Face.BEAT_COACH if beat_coach else Face.WON, daily.score)


class Profiles(Service):
    async def stats(self, actor: Actor, user_id: int, month: int | None = None) -> Stats:
        """Gather what the actor may see of a player. `month` is a month's number, by default the latest daily's."""
        session, venue_id, own = self.database.reports, actor.rankings_id, user_id == actor.user_id
        rivalries = await duels.rivalries(session, actor.user_id, None if own else user_id, actor.venue_id)
        if own:
            tally, struck = await self._tally(user_id, venue_id)
            return Stats(
                await self._profile(actor, user_id, tally, month, public=False),
                rivalries[:_RIVALS_SHOWN],
                tally=tally,
                accuracies=await self.services[Accuracies].trend(user_id),
                puzzles=await puzzles.progress(session, user_id),
                struck=struck,
            )
        if venue_id is None:
            return Stats(None, rivalries)
        hidden = actor.manages_server and await membership.is_hidden(session, venue_id, user_id)
        venues = await membership.venues_of(session, user_id)
        shown = any(venue.id == venue_id and (actor.manages_server or not venue.hidden) for venue in venues)
        return Stats(await self._public(actor, user_id, month) if shown else None, rivalries, hidden)

    async def to_share(self, actor: Actor, month: int) -> Profile:
        return await self._public(actor, actor.user_id, month)

    async def _tally(self, user_id: int, venue_id: int | None) -> tuple[Tally, Sequence[GameRecord]]:
        """Count a player's games without those that are struck in the venue, and list the latest of those."""
        session = self.database.reports
        struck = await strikes.struck(session, venue_id, user_id, _STRUCK_SHOWN) if venue_id else []
        # The stored count holds every game, and a struck one may be its best.
        if struck:
            return await tallies.count(session, user_id, venue_id), struck
        return await tallies.of_player(self.database, user_id), struck

    async def _public(self, actor: Actor, user_id: int, month: int | None) -> Profile:
        """Make the profile that others see. It omits a sealed perfect game, which would tell a rival what to beat."""
        session, now = self.database.reports, self.clock()
        tally, _ = await self._tally(user_id, actor.rankings_id)
        codes = await tallies.perfect_deals(session, user_id, actor.rankings_id, now - _LONGEST_SEAL)
        sealed = await sealed_among(self.services, session, codes, now) if codes else set()
        tally = tally._replace(perfects=tally.perfects - len(sealed))
        return await self._profile(actor, user_id, tally, month, public=True)

    async def _profile(self, actor: Actor, user_id: int, tally: Tally, month: int | None, *, public: bool) -> Profile:
        session, today = self.database.reports, await self.services[Venues].today(actor)
        winnings = await self.services.announce(WINNINGS, session, user_id)
        return Profile(
            user_id=user_id,
            average=await averages.of_player(session, user_id, None, actor.rankings_id),
            average_a_week_ago=await averages.of_player(session, user_id, today + 1 - 7, actor.rankings_id),
            streak=(await streaks.of_player(session, user_id, self.clock())).current,
            titles=await champions.count_contested(session, user_id) + sum(each.titles for each in winnings),
            winnings=winnings,
            perfects=tally.perfects,
            coach_wins=tally.coach_wins,
            month=await self._month(actor, user_id, month, today, public=public),
        )

    async def _month(self, actor: Actor, user_id: int, number: int | None, today: int, *, public: bool) -> Month | None:
        """Gather a month. Others see only the dailies that count in their venue, and only the player sees a strike."""
        session, scope = self.database.reports, months.EVERYWHERE if user_id == actor.user_id else months.IN_VENUE
        if not (played := await scope.played(session, user_id, actor.rankings_id)):
            return None
        first, latest, present = (Span.around(Period.MONTH, day).number for day in (played[0], played[-1], today))
        last = max(latest, present)
        span = Span(Period.MONTH, latest if number is None else max(first, min(number, last)))
        rest_days = (await streaks.of_player(session, user_id, self.clock(), span.days[0])).rest_days
        days = {day: Day(Face.REST) for day in span.days if day in rest_days}
        scores = await scope.scores(session, user_id, actor.rankings_id, span.days)
        days |= {daily.day: _day(daily) for daily in scores if not (public and daily.struck)}
        return Month(span, days, today, span.number > first, span.number < last, scores[-1].game_id if scores else None)
