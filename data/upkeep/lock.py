"""Keeps a SQLite database to one serving process."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from data.backends.database import UnusableDatabase
from data.backends.targets import explaining_errors


def lock_file(database: Path) -> Path:
    real = database.resolve()
    return real.with_name(f"{real.name}-lock")


def is_busy(error: sqlite3.Error) -> bool:
    return error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY


def check_lock_file(database: Path) -> None:
    """Refuse a file that would give no lock. SQLite opens one that it may not write to, and then locks nobody out."""
    lock = lock_file(database)
    if not lock.exists():
        return
    if not lock.is_file() or lock.stat().st_size:
        raise UnusableDatabase(f"{lock} is in the way of the bot's lock, which is an empty file. Move it elsewhere.")
    if not os.access(lock, os.R_OK | os.W_OK):
        raise UnusableDatabase(f"This user cannot write to {lock}. Stop the bot, and delete that file.")


@contextmanager
def sole_use(database: Path, advice: str) -> Iterator[None]:
    """Hold the lock, or refuse with this advice.

    The lock is a transaction on an empty file beside the database. That works wherever SQLite does, and the system
    lets go of it however the process ends. The file itself means nothing, and stays.
    """
    with ExitStack() as held:
        with explaining_errors(str(lock_file(database))):
            check_lock_file(database)
            lock = held.enter_context(closing(sqlite3.connect(lock_file(database), timeout=0, isolation_level=None)))
            try:
                lock.execute("PRAGMA journal_mode=OFF")
                lock.execute("BEGIN EXCLUSIVE")
            except sqlite3.Error as error:
                if is_busy(error):
                    raise UnusableDatabase(f"The bot is already running on {database}. {advice}") from None
                raise
        yield
