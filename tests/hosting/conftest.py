import asyncio
import os

import pytest

from bot.cli import main
from bot.hosting.settings import NAMES
from tests.loopback import Discord


@pytest.fixture(autouse=True)
def env_file(tmp_path, monkeypatch):
    """An empty working directory, and none of the developer's own settings."""
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name.upper() in (*NAMES, "NO_PROXY"):
            monkeypatch.delenv(name)
    return tmp_path / ".env"


@pytest.fixture(autouse=True)
def mounts(tmp_path_factory, monkeypatch):
    """The system's list of file systems, so that it does not matter on which kind the tests run."""
    path = tmp_path_factory.mktemp("system") / "mounts"
    monkeypatch.setattr("bot.hosting.settings.database.MOUNTS", path)
    return path


@pytest.fixture
async def discord(monkeypatch):
    async with Discord() as server:
        for name, value in server.settings.items():
            monkeypatch.setenv(name, value)
        yield server


@pytest.fixture
def foursquare(capsys):
    """Runs the command line, and gives its exit code and what it printed."""

    async def run(*arguments) -> tuple[int, str]:
        code = await asyncio.to_thread(main, [str(argument) for argument in arguments])
        printed = capsys.readouterr()
        return code, printed.err + printed.out

    return run
