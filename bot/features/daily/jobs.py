"""Prepares the coming dailies, keeps open ones secret, and stops a deletion or a restore from giving a second try."""

from collections.abc import Collection
from datetime import datetime, timedelta

from bot.core import calendar
from bot.core.restores import LostTime
from bot.core.services import Services
from bot.features.daily.service import Dailies, withdraw_deal
from data import dailies, games, timers
from data.backends.session import Session
from data.timers import Key, Timer

COMING_DAILIES = Timer("coming dailies")
SPENT_ATTEMPTS = Timer("spent attempts")
# The next daily is prepared a day ahead, so twice a day is enough.
_PREPARE_EVERY = timedelta(hours=12)


async def prepare(services: Services, _key: Key) -> datetime:
    await services[Dailies].prepare()
    return services.clock() + _PREPARE_EVERY


async def open_dailies(session: Session, codes: Collection[str], now: datetime) -> set[str]:
    """Return the codes that belong to sealed dailies. A daily is sealed until the last time zone has closed it."""
    return await dailies.codes_from(session, calendar.sealed_days(now).start, codes)


async def withdraw_seen_deals(session: Session, lost: LostTime) -> None:
    """Withdraw each open daily that may have been seen in the time that a restore lost.

    That includes a daily that the backup lacks, because the same secret would make the same deal again.
    """
    for day in calendar.sealed_days(lost.until):
        daily = await dailies.get(session, day)
        if daily is None or lost.may_have_shown(daily.code):
            await withdraw_deal(session, day)


async def keep_spent_attempts(session: Session, user_id: int, now: datetime) -> None:
    for day in calendar.sealed_days(now):
        if await games.attempt(session, user_id, day):
            await dailies.spend_attempt(session, user_id, day)
            timers.wake(session, SPENT_ATTEMPTS.of())


async def forget_spent_attempts(services: Services, _key: Key) -> datetime | None:
    await dailies.forget_attempts_before(services.database.writes, calendar.sealed_days(services.clock()).start)
    day = await dailies.first_spent_day(services.database.reads)
    return None if day is None else calendar.unsealed_at(day)
