"""One deal a date for everyone, and one attempt each."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import datetime

from bot.services import calendar
from bot.services.actor import Actor
from bot.services.modes.mode import Mode
from bot.services.standings import Standings, streak_to
from data import Database, Session, dailies, entries, games, history, servers
from data.games import GameRecord, Kind
from data.rankings import Page

_STANDINGS_SHOWN = 5


@dataclass(frozen=True, slots=True)
class DailyResult:
    streak: int
    standings: Page | None
    """None in a DM."""
    next_opens: datetime | None
    """None once a later daily is open."""


class DailyMode(Mode):
    kind = Kind.DAILY

    async def sealed(self, session: Session, codes: Collection[str], now: datetime) -> set[str]:
        """Until the last time zone has closed it, whoever has finished."""
        return await dailies.codes_from(session, calendar.sealed_days(now).start, codes)

    async def on_end(self, session: Session, record: GameRecord) -> None:
        await entries.copy_result(session, record.id)

    async def aftermath(self, database: Database, actor: Actor, record: GameRecord, now: datetime) -> DailyResult:
        day, zone = record.day or 0, (await servers.get(database.reads, actor.server_id)).zone
        today, standings = calendar.today(now, zone), None
        if actor.server_id:
            standings = await Standings(database, lambda: now).of_daily(
                actor.server_id, day, _STANDINGS_SHOWN, actor.user_id
            )
        streak = streak_to(await history.days(database.reports, actor.user_id), day)
        return DailyResult(streak, standings, calendar.at(today + 1, zone) if today <= day else None)

    @asynccontextmanager
    async def forgetting(self, session: Session, user_id: int, now: datetime) -> AsyncIterator[None]:
        """An attempt at an open daily is remembered, or a deletion would give a second one."""
        spent = [
            day
            for day in calendar.sealed_days(now)
            if await games.attempt(session, user_id, day) or await dailies.attempt_is_spent(session, user_id, day)
        ]
        yield
        for day in spent:
            await dailies.spend_attempt(session, user_id, day)
