"""Dailies' numbers, and when each opens, closes and is unsealed."""

from datetime import datetime

from data import periods
from data.servers import Server

day_of, date_of, today = periods.day_of, periods.date_of, periods.today
GRACE, at, closes = periods.GRACE, periods.at, periods.closes
unsealed_at, sealed_days = periods.unsealed_at, periods.sealed_days


def today_in(server: Server, now: datetime) -> int:
    """The number of a server's present daily. After a move west it stays put until the new zone catches up."""
    return max(server.least_day, today(now, server.zone))


def open_days(server: Server, now: datetime) -> range:
    """The dailies that can still be finished in a server: today's, and during the grace yesterday's."""
    day = today_in(server, now)
    return range(day - 1 if now < closes(day - 1, server.zone) else day, day + 1)
