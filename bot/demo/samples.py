"""A few weeks of invented history, so that the demo's rankings have something to show."""

import random
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from bot.services import calendar, ledger
from bot.services.seat import Seat
from data import Database, Session, entries, games
from data.games import Kind, Result
from engine import Board, Game, deal

_DAYS = 24
_DEALS = 30


def _promise(board: Board) -> float:
    """Many piles face up, and lines whose ranks lie far apart, so that later cards fit between them."""
    lines: dict[tuple[bool, int], list[int]] = {}
    for cell, pile in board.items():
        if pile.face_up:
            for line in ((True, cell.row), (False, cell.column)):
                lines.setdefault(line, []).append(pile.top.rank)
    return len(board) - 0.4 * len(board.down) + 0.03 * sum(max(ranks) - min(ranks) for ranks in lines.values())


def _played(code: str) -> Game:
    """By rule of thumb, because the coach would take a minute over all of these."""
    game = Game.start(deal(code))
    while game.outcome is None:
        game = max(map(game.place, game.safe_placements()), key=lambda after: _promise(after.board))
    return game


async def _store(session: Session, seat: Seat, code: str, game: Game, day: int | None, when: datetime) -> None:
    record = ledger.new_game(seat, Kind.FREE if day is None else Kind.DAILY, code, when, moves=game.moves)
    record = replace(ledger.ended(record, Result(str(game.outcome)), when, game.score), day=day)
    await games.add(session, record)
    await entries.enter(session, record.id, seat.server())


async def add_samples(database: Database, seats: Sequence[Seat], now: datetime) -> None:
    chance, today = random.Random(4), calendar.today(now, "UTC")
    pool = [(code, _played(code)) for code in (f"sample {number}" for number in range(_DEALS))]
    async with database.transaction() as session:
        for seat in seats:
            await ledger.sign_in(session, seat)
            keenness = chance.uniform(0.7, 1.1)
            for ago in range(min(_DAYS, today)):
                for day in (today - ago, None):
                    if chance.random() < keenness * (0.5 if day is None else 1):
                        await _store(session, seat, *chance.choice(pool), day, now - timedelta(days=ago))
