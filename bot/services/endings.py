"""All that a game's last screen shows beyond the game itself."""

from dataclasses import dataclass
from datetime import datetime

from bot.services import calendar, lifecycle
from bot.services.actor import Actor, Clock
from bot.services.duelling import Duelling, Match
from bot.services.standings import Standings, streak_to
from bot.services.turn import Turn
from data import Database, dailies, history, servers
from data.dailies import Daily
from data.rankings import Page

_STANDINGS_SHOWN = 5


@dataclass(frozen=True, slots=True)
class DailyResult:
    streak: int
    standings: Page | None
    """None in a DM."""
    next_opens: datetime | None
    """None once a later daily is open."""


@dataclass(frozen=True, slots=True)
class Ending:
    turn: Turn
    sealed: bool
    daily: Daily | None = None
    """The daily whose deal this is, also when it was practised."""
    result: DailyResult | None = None
    match: Match | None = None


@dataclass(frozen=True)
class Endings:
    database: Database
    clock: Clock
    standings: Standings
    duelling: Duelling

    async def of(self, actor: Actor, turn: Turn) -> Ending:
        record, session, now = turn.record, self.database.reads, self.clock()
        if record.duel_id:
            match = await self.duelling.match(record.duel_id)
            return Ending(turn, not match.over, match=match)
        daily = await dailies.by_code(session, record.code)
        sealed = await lifecycle.is_sealed(session, record.code, now)
        if record.day is None:
            return Ending(turn, sealed, daily)
        zone = (await servers.get(session, actor.server_id)).zone
        today = calendar.today(now, zone)
        standings = None
        if actor.server_id:
            standings = await self.standings.of_daily(actor.server_id, record.day, _STANDINGS_SHOWN, actor.user_id)
        streak = streak_to(await history.days(self.database.reports, actor.user_id), record.day)
        next_opens = calendar.at(today + 1, zone) if today <= record.day else None
        return Ending(turn, sealed, daily, DailyResult(streak, standings, next_opens))
