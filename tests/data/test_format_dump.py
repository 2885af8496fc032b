"""The command that makes a new format's dump keeps working between migrations."""

import sqlite3
from contextlib import closing

from data.games import Kind
from scripts.format_dump import dump


async def test_the_dump_has_every_kind_of_game_in_progress():
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(await dump())
        going = database.execute("SELECT DISTINCT kind FROM games WHERE result IS NULL AND moves != ''").fetchall()
        assert {kind for (kind,) in going} == set(Kind)
        for table in ("votes", "puzzles", "strikes", "reminders", "day_tables", "outbox", "timers"):
            assert database.execute(f"SELECT * FROM {table}").fetchall(), table
