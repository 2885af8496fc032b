"""One deal a date for everyone, and one attempt each.

A daily belongs to its player, and has one deadline: the last close of its day wherever they play. Its result counts in
each venue where they take part, unless that venue's day has closed by then.
"""

from dataclasses import dataclass, replace
from datetime import datetime
from enum import Enum, auto

from bot.core import calendar
from bot.core.actor import Actor
from bot.core.mode import Mode
from bot.core.turn import Turn
from bot.core.venues import settings_for
from bot.features.daily.service import DAILY_PLAYED, count_in, day_of_game, spread, venues_at_stake
from data import Session, games
from data.games import GameRecord, Kind, Reach, Subject
from data.rankings import averages, calendars, day_results, entries, membership, participants, streaks, strikes
from data.rankings.boards import Page, Viewpoint
from data.rankings.membership import Venue
from data.rankings.streaks import Streak


class Absence(Enum):
    """Why a result has no rank in the venue where it is shown."""

    STRUCK = auto()
    HIDDEN = auto()
    NOT_YET = auto()
    CLOSED = auto()


@dataclass(frozen=True, slots=True)
class DailyResult:
    day: int
    today: int
    mark: int | None
    """The player's average before this daily, in tenths. It is None if they had none, and their goal was a win."""
    streak: Streak
    gap: Streak
    """The streak after the missed days that led up to this daily. A daily that was given up is one of them."""
    page: Page | None
    """The page with the player's rank in the venue, and the number of finishers. It is None in the bot's own DM."""
    absence: Absence | None
    elsewhere: list[Venue]
    """The other venues in which the result counts."""
    group_streak: int | None
    next_opens: datetime | None
    """When the next daily opens, or None once it has."""


async def _counting_in(session: Session, record: GameRecord) -> dict[Venue, datetime | None]:
    """The venues whose rankings show a daily, each with the time by which the game must end."""
    closes, venues = await entries.closes(session, record.id), await membership.venues_of(session, record.user_id)
    return {venue: closes[venue.id] for venue in venues if venue.id in closes and not venue.hidden}


async def _absence(session: Session, venue_id: int, record: GameRecord, *, can_add: bool) -> Absence:
    if await strikes.is_struck(session, venue_id, record.id):
        return Absence.STRUCK
    if await membership.is_hidden(session, venue_id, record.user_id):
        return Absence.HIDDEN
    return Absence.NOT_YET if can_add else Absence.CLOSED


class DailyMode(Mode[DailyResult]):
    kind = Kind.DAILY

    async def locks(self, session: Session, record: GameRecord) -> tuple[int, ...]:
        """Lock the game's venues, so that a table that is being posted either has the result or is outdated by it."""
        at_stake = await venues_at_stake(session, record.user_id, day_of_game(record))
        return tuple(at_stake.union(await entries.closes(session, record.id)))

    async def on_open(self, session: Session, actor: Actor, record: GameRecord) -> Turn | None:
        """Enter an unfinished daily in the actor's venue. A finished one is entered only by `/daily`."""
        if record.result:
            return None
        day, now = day_of_game(record), self.clock()
        if (mark := await averages.of_player(session, record.user_id, day)) != record.mark:
            await games.set_mark(session, record.id, mark)
        deadline = (await count_in(self.services, session, actor, day, now)).deadline(day)
        if (deadline := max(deadline, record.expires_at or deadline)) != record.expires_at:
            await games.set_deadline(session, record.id, deadline)
        entered = await _counting_in(session, record)
        closes = {venue.id: until or deadline for venue, until in entered.items() if until is None or until > now}
        here = closes.pop(actor.rankings_id or 0, None)
        until = here - calendar.GRACE if here and here < deadline else None
        may_count = actor.rankings_id and not await membership.is_hidden(session, actor.rankings_id, record.user_id)
        reach = Reach(here is not None if may_count else None, len(closes), until)
        # Once the first card is placed, the board says where the daily counts only if that is a warning.
        subject = Subject(reach=reach if not record.moves or reach.here is False or until else None)
        return Turn(replace(record, mark=mark, expires_at=deadline, subject=subject), record.replay())

    async def subject(self, session: Session, record: GameRecord) -> Subject:
        return record.subject

    async def extension(self, session: Session, record: GameRecord) -> datetime | None:
        deadline = (await calendars.of_player(session, record.user_id)).deadline(day_of_game(record))
        return deadline if record.expires_at and deadline > record.expires_at else None

    async def on_end(self, session: Session, record: GameRecord) -> None:
        ended_at, venues = record.ended_at or self.clock(), await entries.closes(session, record.id)
        await self.services.announce(DAILY_PLAYED, session, venues, record.user_id, day_of_game(record))
        await entries.drop_late(session, record.id, ended_at)
        await entries.copy_result(session, record.id)
        await spread(self.services, session, record, await calendars.of_player(session, record.user_id), ended_at)
        await participants.refresh(session, record.user_id, self.clock())

    async def aftermath(self, actor: Actor, record: GameRecord, now: datetime) -> DailyResult:
        session, day, venue_id = self.database.reports, day_of_game(record), actor.rankings_id
        here = await settings_for(session, actor)
        today, history = calendar.today_in(here, now), await streaks.of_player(session, record.user_id, now, day)
        page = absence = group_streak = None
        if venue_id:
            page = await day_results.page(session, venue_id, day, Viewpoint(user_id=record.user_id, count=0))
            absence = None if page.own else await _absence(session, venue_id, record, can_add=day >= today)
            if actor.in_group:
                group_streak = await day_results.venue_streak(session, venue_id, day, is_open=day >= today)
        return DailyResult(
            day=day,
            today=today,
            mark=await averages.of_player(session, record.user_id, day),
            streak=history.on(day),
            gap=history.on(day - 1 if record.result and record.result.played_out else day),
            page=page,
            absence=absence,
            elsewhere=[venue for venue in await _counting_in(session, record) if venue.id != venue_id],
            group_streak=group_streak,
            next_opens=calendar.at(day + 1, here.zone) if today <= day else None,
        )
