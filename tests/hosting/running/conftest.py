"""These tests run the real process, as those in `tests/process` do."""

from tests.process.conftest import bot, discord, forks, host, ready_file, sqlite_file

__all__ = ["bot", "discord", "forks", "host", "ready_file", "sqlite_file"]
