"""Asks who has left a server, notices downtime, and keeps the streaks on the boards up to date."""

from datetime import datetime, timedelta

from bot.chat.outbox.requests import Requests
from bot.chat.roster import Roster
from bot.core.services import Services
from bot.features.rankings.service.roll_call import RollCall
from bot.features.rankings.service.upkeep import StreakUpkeep
from data.rankings import participants
from data.timers import Key, Timer

HEARTBEAT = Timer("heartbeat")
# A serverless database has to be left to sleep, and an idle bot polls it this often anyway.
_BEAT_EVERY = timedelta(hours=1)
_WAIT_FOR_GATEWAY = timedelta(seconds=5)


async def drop_player_who_left(services: Services, key: Key) -> None:
    await services[RollCall].ask(key.subject_id, [key.part], Roster(services, key.subject_id).has)


async def recheck_streaks(services: Services, _key: Key) -> datetime | None:
    await services[StreakUpkeep].recheck()
    due_at = await participants.next_due(services.database.reads)
    return due_at and max(due_at, services.clock())


async def heartbeat(services: Services, _key: Key) -> datetime:
    """Record that the bot is up. While it is cut off from Discord it counts as down, although it runs."""
    if not services[Requests].is_connected():
        return services.clock() + _WAIT_FOR_GATEWAY
    await services[StreakUpkeep].note_alive()
    return services.clock() + _BEAT_EVERY
