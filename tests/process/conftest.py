"""The real process against a loopback Discord."""

import shutil
import sqlite3
import sys
from contextlib import AsyncExitStack, closing, nullcontext
from datetime import UTC, datetime

import pytest

from bot.core import calendar
from tests.loopback import BotProcess, Discord
from tests.loopback.process import FOURSQUARE
from tests.process.forked import ForkedProcess, fork_server
from tests.samples import WINS

READ_WHILE_LOADING = {"PYTHONPATH", "SSL_CERT_FILE"}


@pytest.fixture
async def discord():
    async with Discord(delay=0.02) as server:
        yield server


@pytest.fixture(scope="session")
def ready_file(migrated_file, tmp_path_factory):
    """A database with the current dailies. To migrate one and make those is half of what a start costs."""
    path, today = shutil.copy(migrated_file, tmp_path_factory.mktemp("ready")), calendar.today(datetime.now(UTC), "UTC")
    with closing(sqlite3.connect(path)) as raw, raw:
        for day, win in zip(range(today - 2, today + 4), WINS, strict=False):
            raw.execute("INSERT INTO dailies (day, code, par) VALUES (?, ?, 20)", (day, win["code"]))
    return path


@pytest.fixture(scope="session")
def forks():
    """None outside Linux, where forking after imports is not safe."""
    with fork_server() if sys.platform == "linux" else nullcontext() as server:
        yield server


@pytest.fixture
async def host(discord, tmp_path, sqlite_file, ready_file, forks):
    """Makes a process that is not yet started, and is killed after the test if it still runs.

    Unless it is a `first_start` or names its own database, it finds one that is ready. It is forked, unless it is a
    `first_start`, another program, or has a setting that is read while Python loads.
    """
    async with AsyncExitStack() as processes:

        def make(*arguments, first_start=False, **settings) -> BotProcess:
            if not (first_start or arguments or "FOURSQUARE_DATABASE" in settings or sqlite_file.exists()):
                shutil.copy(ready_file, sqlite_file)
            ours = not arguments or arguments[0][: len(FOURSQUARE)] == FOURSQUARE
            if forks and ours and not first_start and not settings.keys() & READ_WHILE_LOADING:
                process = ForkedProcess(forks, discord, tmp_path, *arguments, **settings)
            else:
                process = BotProcess(discord, tmp_path, *arguments, **settings)
            processes.push_async_callback(process.kill)
            return process

        yield make


@pytest.fixture
async def bot(host):
    return await host().start()


@pytest.fixture
def sqlite_file(tmp_path):
    """Where a process keeps its games by default."""
    return tmp_path / "foursquare.db"
