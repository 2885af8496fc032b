"""A feature's `test_process.py` runs the real process."""

from tests.process.conftest import bot, discord, forks, host, ready_file, sqlite_file

__all__ = ["bot", "discord", "forks", "host", "ready_file", "sqlite_file"]
