"""The backups that the bot makes by itself, and `foursquare restore`."""

import asyncio
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from unittest.mock import Mock

import pytest

from bot.core.services import Services
from bot.features import FEATURES
from bot.hosting.backups import Backups
from bot.hosting.checks.storage import StorageChecks
from bot.hosting.settings import load_settings
from data import UnusableDatabase, facts, open_database
from data.upkeep.lock import lock_file, sole_use
from data.upkeep.rotation import Rotation

NOON = datetime(2026, 3, 1, 12, tzinfo=UTC)
DAY, HOUR = timedelta(days=1), timedelta(hours=1)
FILE = Path("foursquare.db")
OLD_FORMAT = Path(__file__).parents[1] / "data/formats/0003.sql"


def marker(path: Path) -> str:
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("SELECT value FROM facts WHERE name = 'marker'").fetchone()[0]


def names(folder="backups") -> list[str]:
    return sorted(path.name for path in Path(folder).iterdir())


@pytest.fixture
async def database():
    opened = await open_database(str(FILE))
    await facts.put(opened.writes, "marker", "then")
    yield opened
    await opened.close()


@pytest.fixture
def fill_the_disk(monkeypatch):
    nearly_full = shutil.disk_usage("/")._replace(free=100_000_001)
    return lambda patch=monkeypatch: patch.setattr(shutil, "disk_usage", lambda _: nearly_full)


async def test_the_newest_stay_and_only_the_bots_own_are_removed(database):
    Path("backups/.unfinished foursquare.db x1").mkdir(parents=True)
    others = [
        "foursquare-20200101-000000.db",
        "foursquare-20200101-000000-daily.db.gz",
        "foursquare-99999999-999999-daily.db",
        "other-foursquare-20200101-000000-daily.db",
    ]
    for name in (*others, "foursquare-20990101-000000-daily.db"):
        Path("backups", name).touch()
    rotation = Rotation(FILE, keep=2)
    assert rotation.latest(NOON) is None
    for day in range(3):
        latest = await rotation.make(NOON + day * DAY)
    assert names() == sorted([*others, "foursquare-20260302-120000-daily.db", "foursquare-20260303-120000-daily.db"])
    assert marker(latest) == "then"


async def test_a_backup_is_due_daily_and_a_failure_costs_no_older_one(database, fill_the_disk, caplog):
    now = NOON
    backups = await Backups.open(Services(database, lambda: now, FEATURES), 1, Rotation(FILE, keep=1))
    await backups.tend()
    now += DAY - HOUR
    await backups.tend()
    assert names() == ["foursquare-20260301-120000-daily.db"]

    now += HOUR
    with pytest.MonkeyPatch.context() as patch:
        fill_the_disk(patch)
        await backups.tend()
    assert names() == ["foursquare-20260301-120000-daily.db"]
    assert backups.failures == 1
    assert "Only 100.0 MB is free" in caplog.text

    now += HOUR
    await backups.tend()
    assert names() == ["foursquare-20260302-130000-daily.db"]


async def test_writes_go_on_during_a_backup_and_do_not_start_it_over(database, monkeypatch):
    monkeypatch.setattr("data.upkeep.backup._PAGES_A_STEP", 8)
    loop, writes = asyncio.get_running_loop(), []

    def write_between_steps(_file):
        """The backup flushes its file after each step, so the write lands while the copy is half made."""
        writes.append(f"write {len(writes)}")
        assert len(writes) < 1000, "the backup keeps starting over"
        asyncio.run_coroutine_threadsafe(facts.put(database.writes, "marker", writes[-1]), loop).result(60)

    monkeypatch.setattr("data.upkeep.backup.os.fsync", write_between_steps)
    backup = await Rotation(FILE, keep=1).make(NOON)
    assert len(writes) > 2
    assert (marker(backup), marker(FILE)) == ("then", writes[-1])


async def test_an_older_format_is_backed_up_first_and_never_migrated_without(fill_the_disk):
    with closing(sqlite3.connect(FILE)) as connection:
        connection.executescript(OLD_FORMAT.read_text())
    rotation = Rotation(FILE, keep=3)
    await rotation.make(NOON - DAY)
    for start in range(4):
        await rotation.before_migration(NOON + timedelta(seconds=start))
    assert names() == ["foursquare-20260228-120000-daily.db", "foursquare-20260301-120003-format-0003.db"]
    fill_the_disk()
    with pytest.raises(UnusableDatabase, match=r"not migrated without a backup.*FOURSQUARE_BACKUPS=0"):
        await rotation.before_migration(NOON + DAY)
    await (await open_database(str(FILE))).close()
    assert await rotation.before_migration(NOON + DAY) is None


async def test_a_restore_keeps_what_it_replaces_with_the_moves_that_a_kill_left_in_the_log(foursquare, database):
    backup = await Rotation(FILE, keep=1).make(NOON)
    await facts.put(database.writes, "marker", "now")
    assert "Another program has" in (await foursquare("restore", backup))[1]
    left_by_a_kill = {file: file.read_bytes() for file in (FILE, Path(f"{FILE}-wal"))}
    await database.close()
    for file, content in left_by_a_kill.items():
        file.write_bytes(content)

    code, printed = await foursquare("restore", backup)
    (kept,) = Path("backups").glob("*-replaced*")
    assert code == 0
    assert kept.name in printed
    assert (marker(FILE), marker(kept), marker(backup)) == ("then", "now", "then")


async def test_a_damaged_or_missing_database_is_restored_too(foursquare, database):
    backup = await Rotation(FILE, keep=1).make(NOON)
    await database.close()
    for damage in ("ruined" * 200, "spoilt" * 200, None):
        FILE.write_text(damage) if damage else FILE.unlink()
        assert (await foursquare("restore", backup))[0] == 0
        assert marker(FILE) == "then"
    assert sorted(file.read_text()[:6] for file in Path("backups").glob("*-replaced*")) == ["ruined", "spoilt"]


async def test_a_restore_that_cannot_be_right_changes_nothing(foursquare, database):
    backup = await Rotation(FILE, keep=1).make(NOON)
    await facts.put(database.writes, "marker", "now")
    await database.close()
    Path("cut.db").write_bytes(backup.read_bytes()[:-5000])
    Path("notes.db").write_text("my notes")
    Path("empty.db").touch()
    with closing(sqlite3.connect(shutil.copy(backup, "newer.db"))) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    with sole_use(FILE, ""):
        assert "already running" in (await foursquare("restore", backup))[1]
    before = names(".")

    for name, advice in {
        "cut.db": "cut.db",
        "notes.db": "not a database",
        "empty.db": "is empty",
        "newer.db": "newer version",
        "typo.db": "There is no database at typo.db",
        "backups": "is a folder",
        "foursquare.db": "the database itself",
    }.items():
        code, printed = await foursquare("restore", name)
        (line,) = printed.splitlines()
        assert code == 1
        assert advice in line
        assert "FOURSQUARE_DATABASE" not in line
        assert "Restore a backup" not in line
    assert (names("."), marker(FILE)) == (before, "now")


async def test_databases_in_one_folder_share_no_lock_and_no_backup(database):
    backup = await Rotation(FILE, keep=1).make(NOON)
    others = [Path(shutil.copy(backup, name)) for name in ("foursquare", f"{FILE} 2")]
    under_way = Path(f"backups/.unfinished {FILE} 2 x1")
    under_way.mkdir()
    Path(f"backups/.unfinished {FILE} stray").touch()
    with sole_use(FILE, ""), sole_use(others[0], ""), sole_use(others[1], ""):
        made = [await Rotation(FILE, keep=1).make(NOON + DAY)]
        assert under_way.exists()
        made += [await Rotation(other, keep=1).make(NOON + 2 * DAY) for other in others]
    assert names() == sorted([f".unfinished {FILE} stray", *(path.name for path in made)])


def test_a_file_in_the_locks_place_is_refused_and_kept():
    lock_file(FILE).write_text("my notes")
    with pytest.raises(UnusableDatabase, match="move that file away"), sole_use(FILE, ""):
        pass
    assert lock_file(FILE).read_text() == "my notes"


def test_the_lock_is_the_one_that_earlier_releases_take():
    with closing(sqlite3.connect(lock_file(FILE), timeout=0, isolation_level=None)) as earlier:
        earlier.execute("PRAGMA journal_mode=OFF")
        with sole_use(FILE, ""), pytest.raises(sqlite3.OperationalError, match="locked"):
            earlier.execute("BEGIN EXCLUSIVE")
        earlier.execute("BEGIN EXCLUSIVE")
        with pytest.raises(UnusableDatabase, match="already running"), sole_use(FILE, ""):
            pass


@pytest.mark.skipif(os.name == "nt" or os.geteuid() != 0, reason="only root can give a file away")
async def test_a_restore_under_sudo_leaves_nothing_that_is_roots(foursquare, database):
    backup = await Rotation(FILE, keep=1).make(NOON)
    await database.close()
    FILE.unlink()
    os.chown(".", 10001, 10001)
    assert (await foursquare("restore", "typo.db"))[0] == 1
    assert lock_file(FILE).stat().st_uid == 10001
    assert (await foursquare("restore", backup))[0] == 0
    assert FILE.stat().st_uid == 10001


def test_opening_and_backing_up_a_current_database_loads_neither_alembic_nor_the_orm(migrated_file):
    shutil.copy(migrated_file, FILE)
    program = """
import asyncio, datetime, pathlib, sys
from data import open_database
from data.upkeep.rotation import Rotation

async def start():
    rotation, now = Rotation(pathlib.Path("foursquare.db"), 1), datetime.datetime.now(datetime.UTC)
    await rotation.before_migration(now)
    await (await open_database("foursquare.db")).close()
    await rotation.make(now)

asyncio.run(start())
print(sorted({"alembic", "sqlalchemy.orm"} & sys.modules.keys()))
"""
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    assert subprocess.check_output([sys.executable, "-c", program], env=environment, text=True) == "[]\n"


@pytest.mark.skipif(os.name == "nt", reason="a file's mode means nothing on Windows")
async def test_doctor_and_run_both_refuse_an_open_file_that_they_cannot_close(migrated_file, monkeypatch):
    Path(shutil.copy(migrated_file, FILE)).chmod(0o777)
    monkeypatch.setattr(Path, "chmod", Mock(side_effect=PermissionError))
    for attempt in (StorageChecks(load_settings()).database, lambda: open_database(str(FILE))):
        with pytest.raises(UnusableDatabase, match="Make this user its owner"):
            await attempt()
