"""Races that ended before their winners were stored."""

import sqlite3
from contextlib import closing

from bot.core.services import Services
from bot.features import FEATURES
from data import open_database, race_wins
from tests.bot.features.races.test_migration import _NIGHT, _RESULT, DUMP, WEEK
from tests.bot.playing import run_timers


async def test_they_count_after_the_upgrade(tmp_path, clock):
    with closing(sqlite3.connect(tmp_path / "old.db")) as raw, raw:
        raw.executescript(DUMP.read_text())
        for number in (1, 2):
            for statement in (_NIGHT, *_RESULT, "UPDATE races SET round = 1 WHERE id = :id"):
                raw.execute(statement, {"id": number, "stage": "over", "at": number * WEEK, "due": None})
    database = await open_database(str(tmp_path / "old.db"))
    try:
        await run_timers(Services(database, clock, FEATURES), race_wins.WINNERS.kind)
        assert await race_wins.of_player(database.reads, 5) == (2, 0)
    finally:
        await database.close()
