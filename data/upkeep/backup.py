"""A consistent copy of a SQLite database that is in use."""

import asyncio
import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from data.backends.database import UnusableDatabase
from data.upkeep.checkup import Checkup, check
from data.upkeep.maintenance import maintenance
from data.upkeep.migrate import stored_format


def _snapshot(source: Path, copy: Path) -> None:
    copy.touch(mode=0o600)
    with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(copy)) as target:
        # In one step, which reads one moment and holds up no writer. In several, each click would start it over.
        live.backup(target)
        # So that the backup is one file, which even a read-only disk can open.
        target.execute("PRAGMA journal_mode=DELETE")
    with copy.open("r+b") as file:
        os.fsync(file)


async def back_up(source: Path, destination: Path) -> Checkup:
    """Write and check the copy. The destination appears only once it is known to be sound."""
    async with maintenance(str(source), write=False) as connection:
        if await connection.run_sync(stored_format, str(source)) is None:
            raise UnusableDatabase(f"The database {source} is empty, so there is nothing to back up.")
    try:
        if destination.exists():
            raise UnusableDatabase(f"{destination} exists already. Name a new file: a backup overwrites nothing.")
        with tempfile.TemporaryDirectory(prefix=".unfinished-backup-", dir=destination.parent) as folder:
            draft = Path(folder, destination.name)
            await asyncio.to_thread(_snapshot, source, draft)
            checkup = await check(str(draft))
            draft.rename(destination)
    except (OSError, sqlite3.Error) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise UnusableDatabase(
            f"Cannot write the backup {destination} ({reason}). Name a writable folder with room for it."
        ) from None
    return checkup
