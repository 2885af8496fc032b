"""A database that fails for a while: the player is told, nothing is half done, and the bot recovers by itself."""

import signal
import sqlite3
import sys
from contextlib import AbstractAsyncContextManager, asynccontextmanager, closing
from urllib.parse import urlsplit

import pytest

from data.upkeep.checkup import formats
from tests.conftest import on_server
from tests.loopback import TOKEN, Crowd, Player
from tests.loopback.crowd import game_of
from tests.loopback.kills import kill_under_load, stored_moves
from tests.process.marks import linux_only, postgres_only
from tests.process.watching import Monitor

resource = pytest.importorskip("resource")


async def play_through(discord, host, target: str, *faults, clicks: int = 1) -> str:
    """Click during each fault and after it. A fault is a function of the process. Returns the log."""
    monitor = Monitor()
    bot = await host(FOURSQUARE_DATABASE=target, FOURSQUARE_METRICS_ADDRESS=monitor.address).start()
    for fault in faults:
        ada = Player(discord)
        board = await ada.command("play", deal="not for the log")
        cell = board.safe_cells[0]
        failing: AbstractAsyncContextManager = fault(bot)
        async with failing:
            for _ in range(clicks):
                apology = await ada.click(board, cell)
            assert apology.private
            assert "Something went wrong on my side" in apology.text
            await monitor.finds(database="down")
        await monitor.finds()
        assert (await stored_moves(target))[game_of(board)] == []
        assert "older board" not in (await ada.click(board, cell)).text
        assert (await stored_moves(target))[game_of(board)] == [cell]
    assert await bot.stop() == 0
    assert bot.log.count("Could not answer") <= len(faults)
    assert clicks == 1 or "The database failed" in bot.log
    assert "not for the log" not in bot.log
    assert TOKEN not in bot.log
    return bot.log


@linux_only
async def test_a_full_disk(discord, host, sqlite_file):
    @asynccontextmanager
    async def no_room(bot):
        before = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (0, before[1]))
        yield
        resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, before)

    assert "disk I/O error" in await play_through(discord, host, str(sqlite_file), no_room, clicks=3)


async def test_a_file_that_is_locked_or_gone(discord, host, sqlite_file):
    @asynccontextmanager
    async def locked(_):
        with closing(sqlite3.connect(sqlite_file)) as other_program:
            other_program.execute("BEGIN IMMEDIATE")
            yield

    @asynccontextmanager
    async def gone(_):
        away = sqlite_file.rename(sqlite_file.with_name("elsewhere"))
        yield
        away.rename(sqlite_file)

    log = await play_through(discord, host, str(sqlite_file), locked, gone)
    assert "database is locked" in log
    assert "was moved, deleted or replaced" in log


@postgres_only
async def test_a_server_that_is_read_only_or_gone(discord, host, database_target):
    url = urlsplit(database_target)
    name = url.path[1:]

    def altered(change: str, change_back: str):
        @asynccontextmanager
        async def fault(_):
            await on_server(
                f"ALTER DATABASE {name} {change}",
                f"SELECT pg_terminate_backend(pid, 9000) FROM pg_stat_activity WHERE datname = '{name}'",
            )
            yield
            await on_server(f"ALTER DATABASE {name} {change_back}")

        return fault

    read_only = altered("SET default_transaction_read_only = on", "RESET ALL")
    gone = altered("ALLOW_CONNECTIONS false", "ALLOW_CONNECTIONS true")
    log = await play_through(discord, host, database_target, read_only, gone, clicks=3)
    assert "read-only transaction" in log
    assert "not currently accepting connections" in log
    assert not url.password or url.password not in log


async def test_kills_under_load_lose_no_move_and_double_none(discord, host, database_target):
    bot, crowd = host(FOURSQUARE_DATABASE=database_target), Crowd(discord, 60)
    for _ in range(3):
        await kill_under_load(bot, crowd, database_target)
    assert sum(map(len, crowd.shown.values())) >= 60


# Dies with every table made and nothing committed.
DIE_WHILE_MIGRATING = """
import asyncio, os, signal, sqlalchemy
from data.upkeep.migrate import migrate

@sqlalchemy.event.listens_for(sqlalchemy.Engine, "after_cursor_execute")
def die(connection, cursor, statement, *_):
    if "alembic_version" in statement and {last!r} in statement:
        os.kill(os.getpid(), signal.SIGKILL)

asyncio.run(migrate(os.environ["FOURSQUARE_DATABASE"]))
"""


async def test_a_kill_in_mid_migration_leaves_a_database_that_the_next_start_migrates(discord, host, database_target):
    dying = (sys.executable, "-c", DIE_WHILE_MIGRATING.format(last=formats()[-1]))
    killed = await host(dying, FOURSQUARE_DATABASE=database_target).spawn()
    assert await killed.exited() == -signal.SIGKILL, killed.log
    await host(FOURSQUARE_DATABASE=database_target).start()
    assert (await Player(discord).command("play")).safe_cells
