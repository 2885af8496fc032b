import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from data import open_database, players, reminders
from data.players import Preferences

DUMP = Path(__file__).parents[3] / "data" / "formats" / "0013.sql"


async def test_a_reminders_zone_becomes_its_players_own_and_its_hour_stays(tmp_path):
    path = tmp_path / "old.db"
    with closing(sqlite3.connect(path)) as raw:
        raw.executescript(DUMP.read_text())
        raw.executescript(
            """
            INSERT INTO players (user_id, theme, text_only, preview, memory_aid, private)
                VALUES (6, 'town', 1, 0, 0, 0), (7, 'town', 0, 0, 0, 0);
            INSERT INTO reminders (user_id, zone, hour, language, server_id, channel_id, due_at, ignored)
                VALUES (5, 'Asia/Tokyo', 9, 'ja', 1, 2, 86400000, 3), (6, 'Europe/Paris', NULL, 'fr', 1, 2, NULL, 0);
            """
        )
    database = await open_database(str(path))
    found = [await players.get(database.reads, user) for user in (5, 6, 7)]
    reminder = await reminders.get(database.reads, 5)
    await database.close()
    assert found == [
        Preferences(zone="Asia/Tokyo"),
        Preferences("town", text_only=True, zone="Europe/Paris"),
        Preferences("town"),
    ]
    assert (reminder.hour, reminder.due_at, reminder.ignored) == (9, datetime(1970, 1, 2, tzinfo=UTC), 3)
