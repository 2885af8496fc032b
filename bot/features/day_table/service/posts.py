"""What a server's tables show."""

from dataclasses import dataclass
from datetime import datetime
from enum import auto

from bot.core import calendar
from bot.core.actor import Actor
from bot.core.refusals import BaseReason, Reason, Refusal
from bot.core.services import Service
from bot.core.workers import Wait
from bot.features.coaching.service.reviewing import Reviewing
from data import champions, dailies, day_tables, games, outbox, servers
from data.champions import Title
from data.day_tables import TABLE_MESSAGE
from data.outbox import State
from data.rankings import day_results
from data.rankings.day_results import DayResults
from data.servers import RESUMED
from engine import Game


class PostReason(BaseReason):
    NO_BEST_GAME = auto()


@dataclass(frozen=True, slots=True)
class Table:
    day: int
    results: DayResults
    streak: int
    closes_at: datetime | None
    """When the day ends, or None once it has. Games that were begun can be finished for a while after that."""
    best_of: int | None
    """The daily whose best game the table offers: its own once that has closed, and until then the one before."""
    recap: DayResults | None
    """The results of the day before, once that has closed."""
    titles: list[Title]
    ping_role_id: int | None
    coach_score: int | None


@dataclass(frozen=True, slots=True)
class BestGame:
    day: int
    user_id: int
    name: str | None
    game: Game
    gif: bytes | None
    """The replay, or None for a player who reads text only."""


class Posts(Service):
    async def table(self, server_id: int, day: int) -> Table | None:
        """A day's table, or None if it is no longer kept, or if its day ended before it could be posted."""
        reads, reports, now = self.database.reads, self.database.reports, self.clock()
        if (stored := await day_tables.get(reads, server_id, day)) is None:
            return None
        server = await servers.get(reads, server_id)
        is_open = day >= calendar.today_in(server, now)
        if not is_open and (message := await outbox.get(reads, stored.key)) and message.state is State.UNSENT:
            return None
        streak = await day_results.venue_streak(reports, server_id, day, is_open=is_open)
        daily = await dailies.get(reads, day)
        results = await day_results.get(reports, server_id, day, now)
        recap = await day_results.get(reports, server_id, day - 1, now) if stored.looks_back else None
        best_of, field = (day - 1, recap) if is_open else (day, results)
        won = field and any(row.wins for row in field.finished)
        return Table(
            day=day,
            results=results,
            streak=streak,
            closes_at=calendar.at(day + 1, server.zone) if is_open else None,
            best_of=best_of if won and now >= calendar.unsealed_at(best_of) else None,
            recap=recap,
            titles=[title for title in await champions.named_on(reads, server_id, day) if title.winners],
            ping_role_id=stored.ping_role_id,
            coach_score=daily.par if daily else None,
        )

    async def is_coming(self, actor: Actor, day: int) -> bool:
        """Whether a day's table is about to be posted in the actor's channel."""
        if actor.server_id is None:
            return False
        reads = self.database.reads
        if table := await day_tables.get(reads, actor.server_id, day):
            message = await outbox.get(reads, table.key)
            return table.channel_id == actor.channel_id and (message is None or message.state is State.UNSENT)
        server = await servers.get(reads, actor.server_id)
        return server.post_channel_id == actor.channel_id and server.post_due_at == RESUMED

    async def seen_as(self, actor: Actor, day: int, message_id: int) -> None:
        """Record a tapped message as the day's table, in case Discord never confirmed it. Of two, the newer is kept."""
        key = TABLE_MESSAGE.of(server_id := actor.server(), day)
        if (known := await outbox.get(self.database.reads, key)) and known.message_id == message_id:
            return
        async with self.database.transaction(server_id) as session:
            table = await day_tables.get(session, server_id, day)
            if table and table.channel_id == actor.channel_id:
                await outbox.expect(session, key, table.channel_id)
                # The tap's token would edit the private answer to it, and not the table.
                await outbox.adopt(
                    session, key, table.channel_id, message_id, guest=False, token=None, until=self.clock()
                )
                await outbox.outdate(session, key)

    async def best_game(self, actor: Actor, day: int, wait: Wait | None = None) -> BestGame:
        """The first game to reach a daily's highest score in the actor's server."""
        if day >= calendar.sealed_days(self.clock()).start:
            raise Refusal(Reason.SEALED)
        game_id, name = await day_results.best_game(self.database.reports, actor.server(), day) or (0, None)
        if (record := await games.get(self.database.reads, game_id)) is None:
            raise Refusal(PostReason.NO_BEST_GAME, day=day)
        film = await self.services[Reviewing].film(actor, record.replay(), wait)
        return BestGame(day, record.user_id, name, film.game, film.gif)
