"""Columns convert their values, and what is stored keeps its format."""

from dataclasses import replace
from datetime import UTC, datetime

from sqlalchemy import bindparam, select, text

from data import dailies, games
from data.backends.statement import Statement
from data.games import GameRecord, Kind
from engine import Card, Cell

GAME = GameRecord(
    id=1,
    user_id=2,
    venue_id=3,
    server_id=None,
    kind=Kind.FREE,
    code="code",
    deck=(Card.parse("AS"), Card.parse("10H")),
    moves=(Cell.parse("E4"), Cell.parse("E5")),
    private=True,
    started_at=datetime(1970, 1, 1, 0, 0, 1, 234000, UTC),
)


async def test_a_record_is_stored_as_plain_values_and_read_back_with_its_types(database):
    await games.add(database.writes, GAME)
    stored = await database.reads.first(Statement(text("SELECT kind, deck, moves, started_at, result FROM games")))
    assert stored == ("free", "AS 10H", "E4 E5", 1234, None)
    read = await games.get(database.reads, GAME.id)
    assert read == GAME
    assert read.kind is Kind.FREE
    assert read.private is True


async def test_constants_and_lists_are_converted_too(database):
    await games.add(database.writes, GAME)
    await games.add(database.writes, replace(GAME, id=2, venue_id=4, moves=()))
    c = games.games.c
    query = select(c.id).where(c.started_at == GAME.started_at, c.moves.in_(bindparam("lines", expanding=True)))
    assert await database.reads.run(Statement(query), lines=[GAME.moves]) == [(1,)]


async def test_a_missing_line_is_read_as_no_moves(database):
    await dailies.add(database.writes, dailies.Daily(1, "code", 20))
    assert (await dailies.get(database.reads, 1)).line == ()
