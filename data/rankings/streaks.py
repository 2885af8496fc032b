"""A player's one streak of dailies that were played to their end, and its rest days. It is reckoned from the games."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from typing import NamedTuple

from sqlalchemy import bindparam, delete, select

from data import facts, periods
from data.backends.session import Session
from data.backends.statement import Statement, insertion
from data.columns import EPOCH
from data.games import games
from data.rankings import calendars, excused
from data.rankings.tables import past_streaks

DAYS_FOR_A_REST = 7
MOST_RESTS = 2
FIRST_REST_DAY = "first rest day"
"""The key in `facts` of the first day that a rest day may cover. Only a database from before rest days has it."""
_RECKONED_AFRESH = 40
"""A streak is reckoned from the games of this many days, and from a stored copy of what it was before them."""


class Streak(NamedTuple):
    """A streak as it stands after some day."""

    length: int = 0
    """The dailies in the streak. A rest day adds none."""
    run: int = 0
    """The dailies since the last missed day."""
    rests: int = 0
    """The rest days that the player has saved up."""
    spent: int = 0
    """The rest days spent since the last daily."""
    lost: int = 0
    """The length of the streak that has ended since the last daily."""
    longest: int = 0

    def played(self) -> "Streak":
        """The streak after one more daily."""
        length, run = self.length + 1, self.run + 1
        rests = min(self.rests + (run % DAYS_FOR_A_REST == 0), MOST_RESTS)
        return Streak(length, run, rests, longest=max(self.longest, length))

    def missed(self, may_rest: bool) -> "Streak":
        """The streak after a missed day, which spends a rest day or else ends the streak."""
        if self.rests and may_rest:
            return self._replace(run=0, rests=self.rests - 1, spent=self.spent + 1)
        return Streak(lost=self.length, longest=self.longest)


@dataclass(frozen=True, slots=True)
class Streaks:
    """The recent history of one player's streak."""

    after: Mapping[int, Streak]
    """The streak as each day changed it, in order. The first item is what it was before those days."""
    ends_at: datetime | None
    """The time at which the present streak ends unless the player plays, or None without a streak."""
    changes_at: datetime | None
    """The next close of a daily that the player skipped to play a later one. The streak may get shorter then."""

    @property
    def current(self) -> Streak:
        return self.after[max(self.after)]

    @property
    def rest_days(self) -> set[int]:
        return {day for day, streak in list(self.after.items())[1:] if streak.spent}

    def on(self, day: int) -> Streak:
        """The streak as a day left it."""
        return self.after[max(each for each in self.after if each <= day)]


_g, _p = games.c, past_streaks.c
_DAILIES = Statement(
    select(_g.day, _g.result, _g.expires_at).where(_g.user_id == bindparam("user"), _g.day > bindparam("after"))
)
_STORED = Statement(
    select(past_streaks).where(_p.user_id == bindparam("user"), _p.day < bindparam("before")),
    into=lambda user_id, day, **streak: (day, Streak(**streak)),
)
_STORE = insertion(past_streaks, update=past_streaks.columns.keys()[1:])
_FORGET = Statement(delete(past_streaks).where(_p.day >= bindparam("first")))


async def of_player(session: Session, user_id: int, now: datetime, since: int | None = None) -> Streaks:
    """Reckon a player's streak. Its history covers the open dailies, and any earlier ones from the day `since`."""
    sealed, calendar = periods.sealed_days(now), await calendars.of_player(session, user_id)
    stored = await session.first(_STORED, user=user_id, before=min(since or sealed.start, sealed.start))
    start, streak = stored or (-1, Streak())
    opened = {game.day: game for game in await session.run(_DAILIES, user=user_id, after=start)}
    played = {day for day, game in opened.items() if game.result and game.result.played_out}
    spared = await excused.of_player(session, user_id, start)
    first_rest_day = int(await facts.get(session, FIRST_REST_DAY) or 0)

    def missed_at(day: int) -> datetime:
        """The time from which an unfinished day counts as missed. A daily that was given up is missed at once."""
        if day < sealed.start or (day in opened and opened[day].result):
            return EPOCH
        if day in opened:
            return max(opened[day].expires_at or EPOCH, calendar.deadline(day))
        return calendar.last_start(day)

    def is_open(day: int) -> bool:
        return day not in played and day not in spared and missed_at(day) > now

    after, last_played = {start: streak}, max(played, default=0)
    for day in range(
        start + 1 if streak.length else min(played, default=sealed.stop), max(sealed.stop, last_played + 1)
    ):
        if day in played:
            after[day] = streak = streak.played()
        elif streak.length and day not in spared and missed_at(day) <= now:
            after[day] = streak = streak.missed(day >= first_rest_day)

    ends_at, coming = None, filter(is_open, count(max(sealed.start, last_played)))
    while streak.length:
        day = next(coming)
        streak, ends_at = streak.missed(day >= first_rest_day), missed_at(day)
    passed_over = map(missed_at, filter(is_open, range(sealed.start, last_played)))
    return Streaks(after, ends_at, min(passed_over, default=None))


async def renew(session: Session, user_id: int, now: datetime) -> Streaks:
    """Reckon a player's streak, and store what it was some weeks ago. The transaction must lock the player."""
    day = periods.sealed_days(now).start - _RECKONED_AFRESH
    found = await of_player(session, user_id, now, day + 1)
    # Someone with no daily gets no row, because they may just have deleted their data.
    if found.current.longest and day > min(found.after):
        await session.run(_STORE, user_id=user_id, day=day, **found.on(day)._asdict())
    return found


async def forget_from(session: Session, day: int) -> None:
    """Drop everyone's stored streaks that a change to this day, or to a later one, would make untrue."""
    await session.run(_FORGET, first=day)
