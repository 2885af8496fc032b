"""What a server's tables show."""

from dataclasses import dataclass
from datetime import datetime
from enum import auto

from bot.core import calendar, searches
from bot.core.actor import Actor
from bot.core.refusals import BaseReason, Reason, Refusal
from bot.core.services import Service
from bot.core.workers import Wait
from data import champions, day_tables, games, outbox, servers
from data.champions import Title
from data.day_tables import TABLE_MESSAGE
from data.outbox import State
from data.periods import Period, Span
from data.rankings import boards
from data.rankings.boards import Day, Player, RankingRow, Viewpoint
from engine import Game

TABLE_ROWS = 5
# More than the names that fit in a recap. The size of a tie comes from the spread.
_RECAP_ROWS = 20


class PostReason(BaseReason):
    NO_BEST_GAME = auto()


@dataclass(frozen=True, slots=True)
class Table:
    day: int
    results: Day
    beat_their_marks: list[RankingRow]
    milestones: list[tuple[Player, int]]
    """The players whose streak reached a round number today, each with its length."""
    streak: int
    closes_at: datetime | None
    """Midnight, or None once that has passed. Games that have begun can still be finished for a while."""
    best_of: int | None
    """The daily whose best game it offers: its own once it has closed, and until then the one before."""
    recap: Day | None
    """The day before, once it has closed."""
    titles: list[Title]
    ping_role_id: int | None


@dataclass(frozen=True, slots=True)
class BestGame:
    day: int
    player: RankingRow
    game: Game
    gif: bytes | None
    """None for a player who reads text only."""


class Posts(Service):
    async def table(self, server_id: int, day: int) -> Table | None:
        """None for a table that is no longer kept, or whose day has ended before it could be posted."""
        reads, reports, now = self.database.reads, self.database.reports, self.clock()
        if (stored := (await day_tables.of_server(reads, server_id)).get(day)) is None:
            return None
        server = await servers.get(reads, server_id)
        is_open = day >= calendar.today_in(server, now)
        if not is_open and (message := await outbox.get(reads, stored.key)) and message.state is State.UNSENT:
            return None
        streak = await boards.server_streak(reports, server_id, day)
        if not streak and is_open:
            streak = await boards.server_streak(reports, server_id, day - 1)
        results = await boards.of_day(reports, server_id, day, now, TABLE_ROWS)
        recap = await boards.of_day(reports, server_id, day - 1, now, _RECAP_ROWS) if stored.looks_back else None
        best_of, field = (day - 1, recap) if is_open else (day, results)
        won = field and any(score is not None for score in field.spread)
        return Table(
            day=day,
            results=results,
            beat_their_marks=await boards.beat_their_marks(reports, server_id, day),
            milestones=await boards.milestones(reports, server_id, day),
            streak=streak,
            closes_at=calendar.at(day + 1, server.zone) if is_open else None,
            best_of=best_of if won and now >= calendar.unsealed_at(best_of) else None,
            recap=recap,
            titles=[title for title in await champions.named_on(reads, server_id, day) if title.winners],
            ping_role_id=stored.ping_role_id,
        )

    async def seen_as(self, actor: Actor, day: int, message_id: int) -> None:
        """A tap shows that a table has arrived, though Discord may never have confirmed it. Of two, the newer stays."""
        key = TABLE_MESSAGE.of(server_id := actor.server(), day)
        if (known := await outbox.get(self.database.reads, key)) and known.message_id == message_id:
            return
        async with self.database.transaction(server_id) as session:
            table = (await day_tables.of_server(session, server_id)).get(day)
            if table and table.channel_id == actor.channel_id:
                await outbox.expect(session, key, table.channel_id)
                # The tap's token would edit the private answer to it, and not the table.
                await outbox.adopt(
                    session, key, table.channel_id, message_id, guest=False, token=None, until=self.clock()
                )
                await outbox.outdate(session, key)

    async def best_game(self, actor: Actor, day: int, wait: Wait | None = None) -> BestGame:
        """The first game to reach a daily's highest score in the actor's server."""
        server_id, reports = actor.server(), self.database.reports
        if day >= calendar.sealed_days(self.clock()).start:
            raise Refusal(Reason.SEALED)
        record = await games.get(self.database.reads, await boards.best_game(reports, server_id, day) or 0)
        view = Viewpoint(user_id=record.user_id if record else 0, count=1)
        player = (await boards.daily(reports, server_id, Span(Period.TODAY, day), view)).own
        if record is None or player is None:
            raise Refusal(PostReason.NO_BEST_GAME, day=day)
        game, gif = record.replay(), None
        if not actor.preferences.text_only:
            gif = await self.workers.run(searches.replay, game, actor.preferences.theme, owner=actor.user_id, wait=wait)
        return BestGame(day, player, game, gif)
