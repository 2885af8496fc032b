"""Ends the games whose time is up."""

from datetime import datetime

from bot.core import lifecycle
from bot.core.services import Services
from data import games
from data.timers import Key


async def expire(services: Services, key: Key) -> datetime | None:
    if (record := await games.get(services.database.reads, key.subject_id)) is None:
        return None
    record = await lifecycle.on_time(services, record, services.clock())
    return None if record.result else record.expires_at
