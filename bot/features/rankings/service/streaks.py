"""A player's streak of dailies that were played to their end."""

from dataclasses import dataclass
from datetime import datetime

from bot.core import calendar
from data import Session, history, servers
from data.history import Days
from data.rankings import entries
from data.rankings.totals import full_day_before
from data.servers import Server


@dataclass(frozen=True, slots=True)
class Streaks:
    days: Days
    first_open: int
    """The earliest daily that can still be played. One that is missing from here on has not been missed yet."""

    def up_to(self, last: int) -> int:
        """The streak as it stood, or stands, after a day."""
        days, length = self.days, 0
        for day in range(last, min(days.played_out, default=last) - 1, -1):
            if day in days.played_out:
                length += 1
            elif day not in days.short and (day < self.first_open or day in days.given_up):
                break
        return length

    @property
    def current(self) -> int:
        return self.up_to(max(self.days.played_out | self.days.given_up | {self.first_open}))

    @property
    def longest(self) -> int:
        longest, length, last = self.current, 0, 0
        for day in sorted(self.days.played_out):
            length = length + 1 if last >= full_day_before(day, self.days.short) else 1
            longest, last = max(longest, length), day
        return longest


async def in_server(session: Session, server: Server, user_id: int, now: datetime) -> Streaks:
    return Streaks(await history.days(session, user_id, server.id), calendar.open_days(server, now)[0])


async def everywhere(session: Session, user_id: int, now: datetime, server_id: int | None = None) -> Streaks:
    """It lasts for as long as the player can keep it up in a DM, in this server, or in any other where they play."""
    places = {None, server_id, *await entries.servers_of(session, user_id)}
    first_open = min([calendar.open_days(await servers.get(session, place), now)[0] for place in places])
    return Streaks(await history.days(session, user_id), first_open)
