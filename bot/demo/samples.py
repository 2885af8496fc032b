"""Weeks of invented history, so that the demo's rankings and today's table have something to show."""

import random
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

from bot.core import calendar, lifecycle
from bot.core.actor import Actor
from bot.core.events import DEMO_OPENING
from bot.core.services import Services
from bot.features import FEATURES
from bot.features.admin.service.admin import WELCOME_MESSAGE
from bot.features.day_table.service import tables
from bot.features.day_table.service.schedule import Schedule
from data import Database, Session, games, outbox
from data.day_tables import DayTable
from data.games import Kind, Result
from data.rankings import entries, participants
from engine import Board, Game, deal

_DAYS = 24
_DEALS = 30
_EARLY_PLAYERS = 4


def _promise(board: Board) -> float:
    """Rate a board by its face-up piles, and by how far apart each line's ranks lie for later cards to fit between."""
    lines: dict[tuple[bool, int], list[int]] = {}
    for cell, pile in board.items():
        if pile.face_up:
            for line in ((True, cell.row), (False, cell.column)):
                lines.setdefault(line, []).append(pile.top.rank)
    return len(board) - 0.4 * len(board.down) + 0.03 * sum(max(ranks) - min(ranks) for ranks in lines.values())


def _played(chance: random.Random, code: str) -> Game:
    """Play a deal by rule of thumb and a little chance. The coach would take a minute over all the samples."""
    game = Game.start(deal(code))
    while game.outcome is None:
        choices = map(game.place, game.safe_placements())
        game = max(choices, key=lambda after: _promise(after.board) + chance.uniform(0, 0.1))
    return game


async def _store(session: Session, actor: Actor, code: str, game: Game, day: int | None, when: datetime) -> None:
    begun = when - timedelta(seconds=9 * len(game.moves))
    record = lifecycle.new_game(actor, Kind.FREE if day is None else Kind.DAILY, code, begun, moves=game.moves)
    record = replace(lifecycle.ended(record, Result(str(game.outcome)), when, game.score), day=day)
    await games.add(session, record)
    await entries.enter(session, record.id, actor.server())
    if day is not None:
        await participants.join(session, actor.server(), actor.user_id, day, when)
        await participants.refresh(session, actor.user_id, when)


async def _everyone(_user_id: int) -> bool:
    return True


async def _add_table(database: Database, actor: Actor, now: datetime) -> None:
    """Add today's table. It is the server's first, so it names the champions of last week and last month."""
    server_id, today = actor.server(), calendar.today(now, "UTC")
    async with database.transaction(server_id) as session:
        await tables.add(session, DayTable(server_id, today, actor.channel_id))
        # The demo has a welcome of its own.
        await outbox.expect(session, WELCOME_MESSAGE.of(server_id), actor.channel_id)
    # The table has a recap even just after midnight, since no sample player is still playing yesterday's deal.
    closed = max(now, calendar.closes(today - 1, "UTC"))
    await Services(database, lambda: closed, FEATURES)[Schedule].table(server_id, today, _everyone)


async def add_samples(database: Database, actors: Sequence[Actor], now: datetime) -> None:
    services = Services(database, lambda: now, FEATURES)
    chance, today = random.Random(4), calendar.today(now, "UTC")
    pool = [(code, _played(chance, code)) for code in (f"sample {number}" for number in range(_DEALS))]
    won = [(code, game) for code, game in pool if game.score is not None]
    async with database.transaction() as session:
        for actor in actors:
            await lifecycle.sign_in(services, session, actor)
            keenness = chance.uniform(0.7, 1.1)
            # Only some have played today, which keeps the table short enough to see at once.
            for ago in reversed(range(actor not in actors[:_EARLY_PLAYERS], min(_DAYS, today))):
                for day in (today - ago, None):
                    if chance.random() < keenness * (0.5 if day is None else 1):
                        await _store(
                            session, actor, *chance.choice(pool if ago else won), day, now - timedelta(days=ago)
                        )
        await services.announce(DEMO_OPENING, session, actors, partial(_played, chance), now)
    await _add_table(database, actors[0], now)
