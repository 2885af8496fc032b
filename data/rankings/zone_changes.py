"""Records changes of a server's or a player's time zone, and excuses the days that they cut short."""

from collections.abc import AsyncIterator, Sequence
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
    closing = [day for day in periods.sealed_days(now) if after.last_start(day) <= now < before.last_start(day)]
    skipped = [day for day in closing if await games.attempt(session, user_id, day) is None]
    return Move(skipped, bool(skipped) and await excused.may_move(session, user_id, skipped[0]))


async def preview_move(session: Session, user_id: int, zone: str, now: datetime) -> Move:
    before = await calendars.of_player(session, user_id)
    return await _move(session, user_id, before, replace(before, own_zone=zone), now)


@asynccontextmanager
async def following(session: Session, user_id: int, now: datetime) -> AsyncIterator[None]:
    """Do inside this block whatever may change a player's zone: store their choice, or join or leave a venue."""
    before = await calendars.of_player(session, user_id)
    yield
    if (after := await calendars.of_player(session, user_id)).zone != before.zone:
        if (move := await _move(session, user_id, before, after, now)).excused:
            await excused.add(session, move.skipped, Cause.OWN_ZONE, user_id=user_id)
        await participants.recheck(session, now, user_id=user_id)


async def move_server(session: Session, server: Server, now: datetime, shortened: Sequence[int]) -> None:
    """Note the zone that a server is leaving, and excuse the days that the change cuts short.

    They are also excused for players who take no part in its dailies, whose own day may follow the server's zone.
    """
    await session.run(_RETIRE, server_id=server.id, ended_at=now, zone=server.zone, least_day=server.least_day)
    await excused.add(session, shortened, Cause.SERVER_ZONE, venue_id=server.id)
    await excused.add_for_members(session, shortened, server.id)
    await participants.recheck(session, now, venue_id=server.id)
