"""One deal a date for everyone, and one attempt each.

A result counts in each server where the game was opened on its day: as a loss, unless it ends by that server's close.
Its deadline is the close of the server where it was last opened, and moves on while it can still count elsewhere.
"""

from dataclasses import dataclass, replace
from datetime import datetime

from bot.core import calendar
from bot.core.actor import Actor
from bot.core.mode import Mode
from bot.core.turn import Turn
from bot.features.daily.service import DAILY_PLAYED, count_in, day_of_game
from bot.features.rankings.service import streaks
from data import Database, Session, games, servers
from data.games import GameRecord, Kind
from data.periods import Period, Span
from data.rankings import boards, entries, figures, membership
from data.rankings.boards import Page, Viewpoint
from data.rankings.entries import Counted
from data.rankings.streaks import Streak


@dataclass(frozen=True, slots=True)
class DailyResult:
    day: int
    today: int
    mark: int | None
    """The player's average before this daily, in tenths. With None, the mark was a win."""
    streak: Streak
    counted: Counted | None
    """None where there is no server to count in."""
    page: Page | None
    """The player's place in the server, and how many finished there."""
    away: bool
    """Whether the result is that of a server, seen in the bot's DM."""
    next_opens: datetime | None
    """None once a later daily is open."""


async def _home(session: Session, actor: Actor, record: GameRecord) -> int | None:
    """The server that a daily is measured in: the present one or, in a DM, one where the game was entered."""
    return actor.server_id or record.server_id or min(await entries.closes(session, record.id), default=None)


class DailyMode(Mode[DailyResult]):
    kind = Kind.DAILY

    async def locks(self, session: Session, record: GameRecord) -> tuple[int, ...]:
        """The game's servers, so that a table which is being put up either reads the result or is outdated by it."""
        return tuple(await entries.closes(session, record.id))

    async def on_open(self, session: Session, actor: Actor, record: GameRecord) -> Turn | None:
        """Looking back on a finished game enters it nowhere. Only `/daily` does that."""
        if record.result:
            return None
        home = await _home(session, actor, record)
        if (mark := await figures.average_before(session, record.user_id, day_of_game(record), home)) != record.mark:
            await figures.set_mark(session, record.id, mark)
            record = replace(record, mark=mark)
        if actor.server_id is None or actor.asked_at is None:
            return Turn(record, record.replay())
        server, now = await servers.get(session, actor.server_id), actor.asked_at
        if record.day in calendar.open_days(server, now):
            await count_in(self.services, session, actor, server, record)
        # After a change of zone, the entry has the later of the two closes.
        closes = (await entries.closes(session, record.id)).get(server.id)
        if closes is None or closes <= now:
            return Turn(record, record.replay(), uncounted=True)
        if closes != record.expires_at:
            await games.set_deadline(session, record.id, closes)
        return Turn(replace(record, expires_at=closes), record.replay())

    async def extension(self, session: Session, record: GameRecord) -> datetime | None:
        """A daily can count where it was opened, and in the player's other servers, where they may yet open it."""
        places: list[int | None] = [*await membership.servers_of(session, record.user_id), record.server_id]
        closes = [calendar.closes(day_of_game(record), (await servers.get(session, place)).zone) for place in places]
        last = max(filter(None, [*closes, *(await entries.closes(session, record.id)).values()]))
        return last if record.expires_at and last > record.expires_at else None

    async def on_end(self, session: Session, record: GameRecord) -> None:
        await self.services.announce(
            DAILY_PLAYED, session, await entries.closes(session, record.id), record.user_id, day_of_game(record)
        )
        await entries.copy_result(session, record.id)

    async def aftermath(self, database: Database, actor: Actor, record: GameRecord, now: datetime) -> DailyResult:
        reports, day = database.reports, day_of_game(record)
        home = await _home(reports, actor, record)
        server, view = await servers.get(reports, home), Viewpoint(user_id=actor.user_id, count=0)
        today = calendar.today_in(server, now)
        return DailyResult(
            day=day,
            today=today,
            mark=await figures.average_before(reports, actor.user_id, day, home),
            streak=(await streaks.everywhere(reports, actor.user_id, now, home)).after.get(day, Streak()),
            counted=await entries.counted(reports, record.id, home) if home else None,
            page=await boards.daily(reports, home, Span(Period.TODAY, day), view) if home else None,
            away=home != actor.server_id and not actor.guest,
            next_opens=calendar.at(day + 1, server.zone) if today <= day else None,
        )
