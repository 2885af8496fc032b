"""Records changes of a server's or a player's time zone, and excuses the days that they cut short."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from datetime import datetime

from data import games, periods
from data.backends.session import Session
from data.backends.statement import insertion
from data.rankings import calendars, excused, participants
from data.rankings.calendars import Calendar
from data.rankings.excused import Cause
from data.rankings.tables import past_zones
from data.servers import Server

_DAYS_BETWEEN_MOVES = 30
"""A player's change of zone excuses days only once in this many days. Otherwise it could repair any streak."""

# Of two changes in one millisecond, the first says what held until then.
_RETIRE = insertion(past_zones, update=[])


@dataclass(frozen=True, slots=True)
class Move:
    """What a change of zone would do to the streak of the player who makes it."""

    skipped: list[int]
    """The dailies that the player has not opened, and could no longer open after the change."""
    excused: bool
    """Whether those days would be excused."""


async def _move(session: Session, user_id: int, before: Calendar, after: Calendar, now: datetime) -> Move:
    days = periods.sealed_days(now)
    closing = [day for day in days if after.last_start(day) <= now < before.last_start(day)]
    skipped = [day for day in closing if await games.attempt(session, user_id, day) is None]
    moves = [day for day, cause in (await excused.of_player(session, user_id)).items() if cause is Cause.OWN_ZONE]
    return Move(skipped, all(day in skipped or day < days.start - _DAYS_BETWEEN_MOVES for day in moves))


async def _follow(session: Session, user_id: int, move: Move, now: datetime) -> None:
    if move.excused:
        await excused.add(session, move.skipped, Cause.OWN_ZONE, user_id=user_id)
    await participants.recheck(session, now, user_id=user_id)


async def preview_move(session: Session, user_id: int, zone: str | None, now: datetime) -> Move:
    before = await calendars.of_player(session, user_id)
    return await _move(session, user_id, before, replace(before, own_zone=zone), now)


async def move_player(session: Session, user_id: int, zone: str | None, now: datetime) -> None:
    """Call this in the transaction that changes a player's own zone, before the new zone is stored."""
    await _follow(session, user_id, await preview_move(session, user_id, zone, now), now)


async def preview_server_move(session: Session, admin_id: int, moved: Server, now: datetime) -> Move:
    """Work out what a server's new zone would do to the admin who sets it."""
    before = await calendars.of_player(session, admin_id)
    windows = [
        replace(window, zone=moved.zone, least_day=moved.least_day) if window.venue_id == moved.id else window
        for window in before.windows
    ]
    return await _move(session, admin_id, before, replace(before, windows=windows), now)


async def move_server(
    session: Session, before: Server, moved: Server, now: datetime, shortened: Collection[int], admin_id: int
) -> None:
    """Call this before a server's new zone is stored. The days that it cuts short break no streak of its players.

    That includes those who take no part in its dailies, since their own day may follow the server's zone. For the admin
    who makes the change it counts as a move of their own, because anyone can make a server and move it every day.
    """
    await session.run(_RETIRE, server_id=before.id, ended_at=now, zone=before.zone, least_day=before.least_day)
    await _follow(session, admin_id, await preview_server_move(session, admin_id, moved, now), now)
    await excused.add(session, shortened, Cause.SERVER_ZONE, venue_id=before.id)
    await excused.add_for_members(session, shortened, Cause.SERVER_ZONE, before.id, except_id=admin_id)
    await participants.recheck(session, now, venue_id=before.id)


@asynccontextmanager
async def following(session: Session, user_id: int, now: datetime) -> AsyncIterator[None]:
    """Join or leave a venue inside this block. That can change the zone of a player who has chosen none."""
    before = await calendars.of_player(session, user_id)
    yield
    if (after := await calendars.of_player(session, user_id)).zone != before.zone:
        await _follow(session, user_id, await _move(session, user_id, before, after, now), now)
