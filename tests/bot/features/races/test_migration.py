"""A repeating race from before there were seasons keeps the points that its table showed."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.features.races.service.nights import table_of
from data import open_database, races

DUMP = Path(__file__).parents[3] / "data" / "formats" / "0013.sql"
WEEK = 7 * 24 * 3600 * 1000
_NIGHT = """
    INSERT INTO races (id, server_id, channel_id, language, rounds, minutes, stage, round, part, can_post, made_at,
        due_at, starts_at, series_id, repeat, first_at)
    VALUES (:id, 7, 8, 'en', 1, 10, :stage, 0, 0, 1, :at, :due, :at, 1, 'weekly', 0)"""
_RESULT = (
    "INSERT INTO racers VALUES (:id, 5, 'Ada', 0, 0)",
    """INSERT INTO games (id, user_id, place_id, kind, code, deck, moves, revision, private, started_at, result, score)
    SELECT :id, 5, 7, 'race', code, deck, moves, 0, 1, 0, 'won', 10 FROM games LIMIT 1""",
    "INSERT INTO race_games VALUES (:id, :id, 1, 5)",
)


@pytest.mark.parametrize(
    ("played", "stage", "night", "points"), [(3, "lobby", 4, 20), (12, "lobby", 11, 80), (5, "called_off", 6, 40)]
)
async def test_a_series_keeps_its_points(tmp_path, played, stage, night, points):
    with closing(sqlite3.connect(tmp_path / "old.db")) as raw:
        raw.executescript(DUMP.read_text())
        for number in range(1, played + 1):
            for statement in (_NIGHT, *_RESULT):
                raw.execute(statement, {"id": number, "stage": "over", "at": number * WEEK, "due": None})
        raw.execute(_NIGHT, {"id": 99, "stage": stage, "at": 99 * WEEK, "due": 99 * WEEK if stage == "lobby" else None})
        raw.commit()
    database = await open_database(str(tmp_path / "old.db"))
    try:
        latest = await races.latest_night(database.reads, 1)
        assert (latest.night, latest.stopped, bool(latest.post_at)) == (night, stage != "lobby", stage == "lobby")
        assert [row.points for row in (await table_of(database.reads, latest)).rows] == [points]
        assert not (await races.get(database.reads, played)).ended_season
    finally:
        await database.close()
