"""The real process against a loopback Discord. Every start costs seconds, so a test checks much on one."""

from contextlib import AsyncExitStack

import pytest

from tests.loopback import BotProcess, Discord


@pytest.fixture
async def discord():
    async with Discord() as server:
        yield server


@pytest.fixture
async def host(discord, tmp_path):
    """Makes a process that is not yet started, and is killed after the test if it still runs."""
    async with AsyncExitStack() as processes:

        def make(*arguments, **settings) -> BotProcess:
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
