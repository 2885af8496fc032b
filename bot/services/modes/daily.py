"""One deal a date for everyone, and one attempt each.

A result counts in each server where the game was opened on its day, if it ends by that server's close. The game's
deadline is the close of the server where it was last opened, and moves on while it can still count elsewhere.
"""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from datetime import datetime

from bot.services import calendar, streaks, tables
from bot.services.actor import Actor
from bot.services.modes.mode import Mode
from bot.services.turn import Turn
from data import Database, Session, dailies, entries, games, rankings, servers
from data.games import GameRecord, Kind
from data.periods import Period, Span
from data.rankings import Page, Viewpoint
from data.servers import Server

_STANDINGS_SHOWN = 5


@dataclass(frozen=True, slots=True)
class Field:
    """Those who finished a daily in one server."""

    page: Page
    spread: dict[int | None, int]
    counted: bool
    """Whether this game is among them, be its player hidden or not."""


@dataclass(frozen=True, slots=True)
class DailyResult:
    streak: int
    today: int
    field: Field | None
    """None in a DM."""
    next_opens: datetime | None
    """None once a later daily is open."""


async def count_in(session: Session, actor: Actor, server: Server, record: GameRecord) -> None:
    """Enter a daily in a server where it is open."""
    await entries.name_member(session, server.id, actor.user_id, actor.name)
    if await entries.enter(session, record.id, server.id, calendar.closes(record.day or 0, server.zone)):
        await tables.outdate(session, [server.id], actor.user_id, record.day or 0)


class DailyMode(Mode):
    kind = Kind.DAILY
    # Its score is in the rankings at once, and today's is the one that gets doubted.
    result_shown_to_admins = True

    async def sealed(self, session: Session, codes: Collection[str], now: datetime) -> set[str]:
        """Until the last time zone has closed it, whoever has finished."""
        return await dailies.codes_from(session, calendar.sealed_days(now).start, codes)

    async def locks(self, session: Session, record: GameRecord) -> tuple[int, ...]:
        """Its servers. A table that is being put up then either reads the result, or is there to be outdated by it."""
        return tuple(await entries.closes(session, record.id))

    async def on_open(self, session: Session, actor: Actor, record: GameRecord) -> Turn | None:
        """Looking back on a finished game enters it nowhere. Only `/daily` does that."""
        if record.result or actor.server_id is None or actor.asked_at is None:
            return None
        server, now = await servers.get(session, actor.server_id), actor.asked_at
        if record.day in calendar.open_days(server, now):
            await count_in(session, actor, server, record)
        # After a change of zone, the entry has the later of the two closes.
        closes = (await entries.closes(session, record.id)).get(server.id)
        if closes is None or closes <= now:
            return Turn(record, record.replay(), uncounted=True)
        if closes != record.expires_at:
            await games.set_deadline(session, record.id, closes)
        return Turn(replace(record, expires_at=closes), record.replay())

    async def extension(self, session: Session, record: GameRecord) -> datetime | None:
        """It can count where it was opened, and in the player's other servers, where they may yet open it."""
        places: list[int | None] = [*await entries.servers_of(session, record.user_id), record.server_id]
        closes = [calendar.closes(record.day or 0, (await servers.get(session, place)).zone) for place in places]
        last = max(filter(None, [*closes, *(await entries.closes(session, record.id)).values()]))
        return last if record.expires_at and last > record.expires_at else None

    async def on_end(self, session: Session, record: GameRecord) -> None:
        await tables.outdate(session, await entries.closes(session, record.id), record.user_id, record.day or 0)
        await entries.copy_result(session, record.id)

    async def aftermath(self, database: Database, actor: Actor, record: GameRecord, now: datetime) -> DailyResult:
        day, server, field = record.day or 0, await servers.get(database.reads, actor.server_id), None
        today, reports = calendar.today_in(server, now), database.reports
        if actor.server_id:
            view = Viewpoint(user_id=actor.user_id, count=_STANDINGS_SHOWN)
            field = Field(
                await rankings.daily(reports, server.id, Span(Period.TODAY, day), view),
                await rankings.spread(reports, server.id, day),
                server.id in await entries.closes(reports, record.id),
            )
        streak = (await streaks.everywhere(reports, actor.user_id, now, actor.server_id)).up_to(day)
        return DailyResult(streak, today, field, calendar.at(day + 1, server.zone) if today <= day else None)

    @asynccontextmanager
    async def forgetting(self, session: Session, user_id: int, now: datetime) -> AsyncIterator[None]:
        """An attempt at an open daily and an admin's hide stay, or a deletion would undo them."""
        spent = [
            day
            for day in calendar.sealed_days(now)
            if await games.attempt(session, user_id, day) or await dailies.attempt_is_spent(session, user_id, day)
        ]
        hiding = await entries.hiding(session, user_id)
        async with tables.forgetting(session, user_id):
            yield
        for day in spent:
            await dailies.spend_attempt(session, user_id, day)
        for server_id in hiding:
            await entries.set_hidden(session, server_id, user_id, "", True)
