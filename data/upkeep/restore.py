"""Puts a backup in a SQLite database's place."""

import os
import sqlite3
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

from data.backends.database import UnusableDatabase
from data.backends.targets import ELSEWHERE, RESTORE
from data.upkeep.backup import checked_copy, reason_of
from data.upkeep.checkup import Checkup
from data.upkeep.lock import lock_file, sole_use
from data.upkeep.rotation import STAMP

# SQLite would play one of these into whichever file has the database's name.
_COMPANIONS = ("-wal", "-shm", "-journal")
_ANOTHER = "Name another backup."


def _make_one_file(database: Path) -> None:
    """Fold in the moves that a kill left in the log. A damaged database may not let us, and is kept as it is."""
    try:
        with closing(sqlite3.connect(database, timeout=0)) as connection:
            connection.execute("PRAGMA journal_mode=DELETE")
    except sqlite3.Error as error:
        if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
            raise UnusableDatabase(f"Another program has {database} open. Close it, and restore again.") from None


def _give_to_owner(file: Path, database: Path) -> None:
    """Under sudo it would be root's, and closed to the bot. A database that is gone leaves its folder to go by."""
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        owner = (database if database.exists() else database.parent).stat()
        os.chown(file, owner.st_uid, owner.st_gid, follow_symlinks=False)


def _set_aside(database: Path, now: datetime) -> Path | None:
    kept = database.with_name(f"{database.stem}-{now:{STAMP}}-replaced{database.suffix}")
    while kept.exists():
        kept = kept.with_stem(f"{kept.stem}-again")
    for ending in ("", *_COMPANIONS):
        with suppress(FileNotFoundError):
            Path(f"{database}{ending}").rename(f"{kept}{ending}")
    return kept if kept.exists() else None


async def restore(backup: Path, database: Path, now: datetime) -> tuple[Checkup, Path | None]:
    """Returns what the backup holds, and where the database that it replaced is kept. The backup stays as it is."""
    real = database.resolve()
    if real == backup.resolve():
        raise UnusableDatabase(f"{backup} is the database itself. Name a backup of it.")
    if real.is_dir() or not real.parent.is_dir():
        raise UnusableDatabase(f"No database can be put at {database}. Correct FOURSQUARE_DATABASE.")
    try:
        with sole_use(database, "Stop it, and restore again."):
            _give_to_owner(lock_file(real), real)
            async with checked_copy(backup, real.parent, ".unfinished-restore-") as (draft, checkup):
                if real.exists():
                    _make_one_file(real)
                _give_to_owner(draft, real)
                kept = _set_aside(real, now)
                draft.rename(real)
    except UnusableDatabase as error:
        # That advice is for the database in use.
        raise UnusableDatabase(str(error).replace(ELSEWHERE, _ANOTHER).replace(RESTORE, _ANOTHER)) from None
    except (OSError, sqlite3.Error) as error:
        raise UnusableDatabase(
            f"Cannot restore {backup} ({reason_of(error)}). Check the file, and that {real.parent} is writable."
        ) from None
    return checkup, kept
