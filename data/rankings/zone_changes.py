"""What a change of a server's or a player's time zone leaves behind."""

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
"""Only one of a player's own moves in this many days excuses anything, or moving would repair any streak."""

# Of two changes in one millisecond, the first says what held until then.
_RETIRE = insertion(past_zones, update=[])


@dataclass(frozen=True, slots=True)
class Move:
    """What a change of a player's own zone would do to their streak."""

    skipped: list[int]
    """The dailies that the player has not opened, and could no longer open."""
    excused: bool


async def add(session: Session, before: Server, now: datetime, shortened: Collection[int]) -> None:
    """Note that a server's zone changes. The days that this cuts short break no streak of anyone who plays there.

    That includes those who take no part in its dailies, since their own day may follow the server's zone.
    """
    await session.run(_RETIRE, server_id=before.id, ended_at=now, zone=before.zone, least_day=before.least_day)
    await excused.add(session, shortened, Cause.SERVER_ZONE, venue_id=before.id)
    await excused.add_for_members(session, shortened, Cause.SERVER_ZONE, before.id)
    await participants.recheck(session, now, venue_id=before.id)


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


@asynccontextmanager
async def following(session: Session, user_id: int, now: datetime) -> AsyncIterator[None]:
    """Wraps a player's joining or leaving a venue. Without a zone of their own, that can move them to another."""
    before = await calendars.of_player(session, user_id)
    yield
    if (after := await calendars.of_player(session, user_id)).zone != before.zone:
        await _follow(session, user_id, await _move(session, user_id, before, after, now), now)
