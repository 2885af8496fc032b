"""Replaces a SQLite database with a backup."""

import shutil
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path

from data.backends.database import UnusableDatabase
from data.backends.targets import ELSEWHERE, RESTORE
from data.upkeep.backup import ENDINGS, checked_copy, explaining_files, give_to_owner
from data.upkeep.checkup import Checkup
from data.upkeep.lock import lock_file, sole_use

_ANOTHER = "Name another backup."


def _make_one_file(database: Path) -> None:
    """Merge the write-ahead log into the database. One that is too damaged for that is left as it is."""
    try:
        with closing(sqlite3.connect(database, timeout=0)) as connection:
            connection.execute("PRAGMA journal_mode=DELETE")
    except sqlite3.Error as error:
        if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
            raise UnusableDatabase(f"Another program has {database} open. Close it, and restore again.") from None


@asynccontextmanager
async def restoring(backup: Path, database: Path, kept: Path) -> AsyncIterator[tuple[Path, Checkup]]:
    """Yield a checked copy of the backup to amend. The copy then replaces the database, which moves to `kept`."""
    real = database.resolve()
    if real == backup.resolve():
        raise UnusableDatabase(f"{backup} is the database itself. Name a backup of it.")
    if real.is_dir() or not real.parent.is_dir():
        raise UnusableDatabase(f"No database can be put at {database}. Correct FOURSQUARE_DATABASE.")
    advice = f"Check the file, and that {real.parent} is writable."
    try:
        with explaining_files(f"Cannot restore {backup}", advice), sole_use(database, "Stop it, and restore again."):
            give_to_owner(lock_file(real), real)
            async with checked_copy(backup, real.parent, ".unfinished-restore-") as (draft, checkup):
                if real.exists():
                    _make_one_file(real)
                yield draft, checkup
                _make_one_file(draft)
                give_to_owner(draft, real)
                kept.parent.mkdir(mode=0o700, exist_ok=True)
                give_to_owner(kept.parent, real)
                for ending in ENDINGS:
                    if Path(f"{real}{ending}").exists():
                        shutil.move(f"{real}{ending}", f"{kept}{ending}")
                draft.rename(real)
    except UnusableDatabase as error:
        # Those two pieces of advice suit the database in use, and not a backup.
        raise UnusableDatabase(str(error).replace(ELSEWHERE, _ANOTHER).replace(RESTORE, _ANOTHER)) from None
