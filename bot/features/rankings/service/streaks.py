"""One player's streak, in a server or wherever they played."""

from dataclasses import dataclass
from datetime import datetime
from itertools import accumulate

from bot.core import calendar
from data import Session, servers
from data.rankings import figures, membership, streaks, zone_changes
from data.rankings.figures import Days
from data.rankings.streaks import Streak
from data.servers import Server


@dataclass(frozen=True, slots=True)
class Streaks:
    after: dict[int, Streak]
    """By the day of each daily that was played out."""
    current: Streak
    """Its rest days are those left after the days missed since its last daily."""

    @property
    def longest(self) -> int:
        return max(streak.length for streak in self.after.values())


async def _streaks(session: Session, days: Days, short: frozenset[int], today: int) -> Streaks:
    """A day is missed once it is given up, or is before `today` and not being played."""
    rules = await streaks.rules(session, short)
    after = list(accumulate(days.played_out, rules.after, initial=Streak()))
    last = after[-1]
    missed = {*range(last.day + 1, today), *days.given_up} - days.going - short
    current = last._replace(rests=last.rests - len(missed)) if len(missed) <= last.rests else Streak()
    return Streaks({streak.day: streak for streak in after}, current)


async def in_server(session: Session, server: Server, user_id: int, now: datetime) -> Streaks:
    days = await figures.days(session, user_id, now, server.id, everywhere=False)
    short = await zone_changes.short_in_server(session, server.id)
    return await _streaks(session, days, short, calendar.today_in(server, now))


async def everywhere(
    session: Session, user_id: int, now: datetime, server_id: int | None = None, today: int | None = None
) -> Streaks:
    """The streak as `today` finds it. By default that is the earliest daily open in a DM or in a server of theirs."""
    places = {None, server_id, *await membership.servers_of(session, user_id)}
    today = today or min([calendar.today_in(await servers.get(session, place), now) for place in places])
    days = await figures.days(session, user_id, now, server_id, everywhere=True)
    return await _streaks(session, days, await zone_changes.short_for_player(session, user_id), today)
