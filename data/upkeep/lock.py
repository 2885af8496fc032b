"""Keeps a SQLite database to one serving process."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from filelock import ReadWriteLock, Timeout

from data.backends.database import UnusableDatabase


class InUse(UnusableDatabase):
    """Another process holds the lock."""


def lock_file(database: Path) -> Path:
    real = database.resolve()
    return real.with_name(f"{real.name}-lock")


@contextmanager
def sole_use(database: Path, advice: str) -> Iterator[None]:
    """Hold the lock, or refuse with this advice. The system releases the lock however the process ends.

    `ReadWriteLock` is a SQLite transaction on the file, which is the lock that every release takes. So a new version
    cannot migrate a database that an older one is still serving. `FileLock` would not see that lock.
    """
    path = lock_file(database)
    with ExitStack() as held:
        try:
            held.enter_context(closing(ReadWriteLock(path, is_singleton=False))).acquire_write(blocking=False)
        except Timeout:
            raise InUse(f"The bot is already running on {database}. {advice}") from None
        except (OSError, ValueError, sqlite3.Error) as error:
            raise UnusableDatabase(
                f"Cannot take the lock {path} ({error}). Let this user write to its folder, and move that file away."
            ) from None
        yield
