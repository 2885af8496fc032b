"""One deal a date for everyone, and one attempt each.

A result counts in each server where the game was opened on its day, if it ends by that server's close. The game's
deadline is the close of the server where it was last opened, and moves on while it can still count elsewhere.
"""

from dataclasses import dataclass, replace
from datetime import datetime

from bot.core import calendar
from bot.core.actor import Actor
from bot.core.mode import Mode, game_mode
from bot.core.turn import Turn
from bot.features.daily.service import DAILY_PLAYED, count_in, day_of_game
from bot.features.rankings.service import streaks
from data import Database, Session, games, servers
from data.games import GameRecord, Kind
from data.periods import Period, Span
from data.rankings import boards, entries
from data.rankings.boards import Page, Viewpoint
from data.rankings.streaks import Streak

_STANDINGS_SHOWN = 5


@dataclass(frozen=True, slots=True)
class Field:
    """Those who finished a daily in one server."""

    page: Page
    spread: dict[int | None, int]
    counted: bool
    """Whether this game counts in the server, even if its player is hidden."""


@dataclass(frozen=True, slots=True)
class DailyResult:
    day: int
    streak: int
    today: int
    field: Field | None
    """None in a DM."""
    next_opens: datetime | None
    """None once a later daily is open."""


@game_mode
class DailyMode(Mode[DailyResult]):
    kind = Kind.DAILY
    # Its score is in the rankings at once, and today's is the one that gets doubted.
    result_shown_to_admins = True

    async def locks(self, session: Session, record: GameRecord) -> tuple[int, ...]:
        """The game's servers, so that a table which is being put up either reads the result or is outdated by it."""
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
        """A daily can count where it was opened, and in the player's other servers, where they may yet open it."""
        places: list[int | None] = [*await entries.servers_of(session, record.user_id), record.server_id]
        closes = [calendar.closes(day_of_game(record), (await servers.get(session, place)).zone) for place in places]
        last = max(filter(None, [*closes, *(await entries.closes(session, record.id)).values()]))
        return last if record.expires_at and last > record.expires_at else None

    async def on_end(self, session: Session, record: GameRecord) -> None:
        await DAILY_PLAYED.announce(
            session, await entries.closes(session, record.id), record.user_id, day_of_game(record)
        )
        await entries.copy_result(session, record.id)

    async def aftermath(self, database: Database, actor: Actor, record: GameRecord, now: datetime) -> DailyResult:
        day, server, field = day_of_game(record), await servers.get(database.reads, actor.server_id), None
        today, reports = calendar.today_in(server, now), database.reports
        if actor.server_id:
            view = Viewpoint(user_id=actor.user_id, count=_STANDINGS_SHOWN)
            field = Field(
                await boards.daily(reports, server.id, Span(Period.TODAY, day), view),
                await boards.spread(reports, server.id, day),
                server.id in await entries.closes(reports, record.id),
            )
        streak = (
            (await streaks.everywhere(reports, actor.user_id, now, actor.server_id)).after.get(day, Streak()).length
        )
        return DailyResult(day, streak, today, field, calendar.at(day + 1, server.zone) if today <= day else None)
