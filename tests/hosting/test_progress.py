"""The bot notices by itself that another tool has restored its database, and mistakes nothing else for that."""

import shutil
import sqlite3
import subprocess
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from sqlalchemy import select
from tqdm import tqdm

from bot.core.actor import Actor
from bot.core.services import Services
from bot.features import FEATURES
from bot.features.play.service.dealing import Dealing
from bot.hosting.backups import Backups
from bot.hosting.commands.restore import restore
from data import open_database, progress
from data.backends.statement import Statement
from data.backends.targets import is_postgres
from data.games import games
from data.upkeep.backup import back_up
from data.upkeep.rotation import Rotation
from data.upkeep.transfer import transfer
from tests.conftest import on_server
from tests.loopback.process import CHECKOUT
from tests.process.marks import postgres_only

NOW = datetime(2026, 3, 10, 15, tzinfo=UTC)
ADA, BO = Actor(101, "Ada", 11), Actor(102, "Bo", 12)


class Copy:
    """What `foursquare run` does with its database."""

    async def start(self, target):
        self.database = await open_database(str(target))
        self.services = Services(self.database, lambda: NOW, FEATURES)
        rotation = None if is_postgres(str(target)) else Rotation(Path(target), 7)
        self.progress = (await Backups.open(self.services, 7, rotation)).progress
        return self

    async def play(self, actor):
        await self.services[Dealing].play(actor)
        await self.progress.advance()

    async def kinds(self):
        return [row.kind for row in await self.database.reads.run(Statement(select(games).order_by(games.c.user_id)))]

    async def stop(self):
        await self.progress.stop()
        await self.kill()

    async def kill(self):
        await self.database.close()


@pytest.fixture
async def start():
    copies = []

    async def started(target):
        copies.append(await Copy().start(target))
        return copies[-1]

    yield started
    for copy in copies:
        await copy.kill()


@pytest.fixture
def path(migrated_file):
    return Path(shutil.copy(migrated_file, "foursquare.db"))


@pytest.mark.parametrize("end", [Copy.stop, Copy.kill])
@pytest.mark.parametrize("place", ["foursquare.db", "on a new disk.db"])
async def test_a_file_that_is_copied_back_gets_the_rules_once(start, path, end, place):
    bot = await start(path)
    await bot.play(ADA)
    await back_up(path, Path("copy"))
    await bot.play(BO)
    await end(bot)
    shutil.copy("copy", place)

    bot = await start(place)
    assert await bot.kinds() == ["practice"]
    await bot.play(BO)
    await end(bot)
    assert await (await start(place)).kinds() == ["practice", "free"]


async def test_a_host_can_apply_the_rules_where_nothing_shows_a_restore(
    start, database, database_target, foursquare, monkeypatch
):
    monkeypatch.setenv("FOURSQUARE_DATABASE", database_target)
    bot = await start(database_target)
    await bot.play(ADA)
    assert "Nothing was changed" in (await foursquare("after-restore"))[1]
    assert await bot.kinds() == ["free"]
    await bot.stop()
    assert (await foursquare("after-restore", "--yes"))[0] == 0

    bot = await start(database_target)
    await bot.play(BO)
    await bot.stop()
    assert await (await start(database_target)).kinds() == ["practice", "free"]


async def test_a_copy_of_a_stopped_bot_is_a_restore_only_if_the_bot_ran_on(start, path):
    bot = await start(path)
    await bot.play(ADA)
    await bot.stop()
    for place in ("copy", "moved.db"):
        shutil.copy(path, place)
    assert await (await start("moved.db")).kinds() == ["free"]

    await (await start(path)).kill()
    shutil.copy("copy", path)
    assert await (await start(path)).kinds() == ["practice"]


@pytest.mark.parametrize("left", [None, b"", b"\0" * 21])
async def test_a_crash_is_no_restore_whatever_a_power_cut_leaves_of_the_file(start, path, left):
    bot = await start(path)
    await bot.play(ADA)
    await bot.kill()
    if left is not None:
        Path("foursquare.db-progress").write_bytes(left)
    assert await (await start(path)).kinds() == ["free"]


async def test_a_new_database_in_the_old_ones_place_is_no_restore(start, path, migrated_file, caplog):
    await (await start(path)).stop()
    shutil.copy(migrated_file, path)
    await (await start(path)).stop()
    await start(path)
    assert "restored" not in caplog.text


async def test_the_bots_own_restore_and_copy_keep_a_game_that_nobody_has_seen_more_of(start, path):
    bot = await start(path)
    await bot.play(ADA)
    await back_up(path, Path("copy"))
    await bot.play(BO)
    await bot.stop()
    await restore(str(path), "copy", NOW, agreed=True)
    bot = await start(path)
    assert await bot.kinds() == ["free"]

    await bot.kill()
    await transfer(str(path), "moved.db", tqdm(disable=True))
    assert await (await start("moved.db")).kinds() == ["free"]


async def test_a_database_that_is_moved_over_a_trial_is_no_restore(start, path, migrated_file):
    real = await start(shutil.copy(migrated_file, "real.db"))
    await real.play(ADA)
    await real.stop()
    trial = await start(path)
    for _ in range(5):
        await trial.progress.advance()
    await trial.stop()
    shutil.copy("real.db", path)
    assert await (await start(path)).kinds() == ["free"]


async def test_a_file_that_was_copied_back_vouches_for_no_game_in_a_restore(start, path):
    bot = await start(path)
    await bot.play(ADA)
    await back_up(path, Path("copy"))
    await bot.stop()
    shutil.copy("copy", path)
    await restore(str(path), "copy", NOW, agreed=True)
    assert await (await start(path)).kinds() == ["practice"]


@postgres_only
@pytest.mark.skipif(not shutil.which("pg_dump"), reason="needs pg_dump")
@pytest.mark.parametrize("wiped", [False, True])
async def test_pg_restore_is_noticed_and_a_new_process_is_no_restore(start, database, database_target, wiped):
    bot = await start(database_target)
    await bot.play(ADA)
    subprocess.run(["pg_dump", "--format=custom", "--file=dump", database_target], check=True)
    if wiped:
        shutil.rmtree("backups")
    assert await (await start(database_target)).kinds() == ["free"]

    name = f"{urlsplit(database_target).path[1:]}_new"
    await on_server(f"CREATE DATABASE {name}")
    try:
        subprocess.run(["pg_restore", f"--dbname={database_target}_new", "dump"], check=True)
        if wiped:
            shutil.rmtree("backups")
        assert await (await start(f"{database_target}_new")).kinds() == ["practice"]
    finally:
        await on_server(f"DROP DATABASE {name} WITH (FORCE)")


@postgres_only
async def test_two_running_processes_apply_the_rules_once_between_them(start, database, database_target):
    one, two = await start(database_target), await start(database_target)
    await one.play(ADA)
    await two.progress.advance()
    await progress.put(database.writes, 1, serving=True)
    await one.progress.advance()
    await one.play(BO)
    await two.progress.advance()
    assert await two.kinds() == ["practice", "free"]


@postgres_only
@pytest.mark.parametrize("folder", ["kept", "wiped", "unwritable"])
@pytest.mark.parametrize("end", [Copy.stop, Copy.kill])
async def test_two_processes_in_one_folder_restart_in_turn_with_no_restore(start, database, end, folder, monkeypatch):
    def read_only(*_, **__):
        raise PermissionError

    if folder == "unwritable":
        monkeypatch.setattr(Path, "mkdir", read_only)
    target = database._pool._target
    running = [await start(target), await start(target)]
    for player in (ADA, BO):
        await running[0].play(player)
        await end(running.pop(0))
        if folder == "wiped":
            shutil.rmtree("backups")
        running.append(await start(target))
    assert await running[-1].kinds() == ["free", "free"]


@postgres_only
async def test_a_move_to_postgresql_and_back_is_no_restore_even_after_kills(start, path, database_target):
    for source, target, player in ((path, database_target, ADA), (database_target, path, BO)):
        bot = await start(source)
        await bot.play(player)
        await bot.kill()
        if target is path:
            path.unlink()
        await transfer(str(source), str(target), tqdm(disable=True))
    assert await (await start(path)).kinds() == ["free", "free"]


async def test_an_upgrade_from_the_last_release_is_no_restore(start, caplog):
    with closing(sqlite3.connect("foursquare.db")) as raw:
        raw.executescript((CHECKOUT / "tests/data/formats/0013.sql").read_text())
    await (await start("foursquare.db")).kill()
    await start("foursquare.db")
    assert "restored" not in caplog.text
