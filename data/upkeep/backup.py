"""A consistent copy of a SQLite database that is in use."""

import asyncio
import os
import shutil
import sqlite3
import tempfile
import threading
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing, contextmanager
from pathlib import Path

from data.backends.database import UnusableDatabase
from data.upkeep.checkup import Checkup, check, format_of

SPARE_BYTES = 100_000_000
"""The space that must stay free after a copy, so that games can go on."""
ENDINGS = ("", "-wal", "-shm", "-journal")
"""The endings of a database's files. SQLite would apply a log that is left behind to the next file of that name."""
_PAGES_A_STEP = 512


def megabytes(size: int) -> str:
    return f"{size / 1e6:,.1f} MB"


def require_room(source: Path, folder: Path) -> None:
    """Refuse a copy that would leave the folder's disk all but full."""
    files = (source, Path(f"{source.resolve()}-wal"))
    needed = SPARE_BYTES + sum(file.stat().st_size for file in files if file.is_file())
    free = shutil.disk_usage(folder).free
    if free < needed:
        raise UnusableDatabase(
            f"Only {megabytes(free)} is free in {folder.absolute()}, too little for a copy of the database. "
            f"Make that {megabytes(needed)} or more."
        )


def _snapshot(source: Path, copy: Path, abandoned: threading.Event) -> None:
    copy.touch(mode=0o600)
    with (
        copy.open("r+b") as file,
        closing(sqlite3.connect(source, isolation_level=None)) as live,
        closing(sqlite3.connect(copy)) as target,
    ):

        def after_step(*_: int) -> None:
            if abandoned.is_set():
                raise InterruptedError
            # The copy is flushed a little at a time, or a click's commit would wait for the disk behind all of it.
            os.fsync(file)

        # This opens a read transaction, which holds up no writer. Without it, each click would start the copy over.
        live.execute("BEGIN")
        live.execute("SELECT count(*) FROM sqlite_master").fetchall()
        live.backup(target, pages=_PAGES_A_STEP, progress=after_step)
        # This makes the backup a single file, which can be opened even on a read-only disk.
        target.execute("PRAGMA journal_mode=DELETE")
        os.fsync(file)


@asynccontextmanager
async def checked_copy(source: Path, folder: Path, prefix: str) -> AsyncIterator[tuple[Path, Checkup]]:
    """Yield a checked copy in a temporary folder inside `folder`. The copy is deleted unless it is moved out."""
    if await format_of(str(source)) is None:
        raise UnusableDatabase(f"The database {source} is empty, so there is nothing to copy.")
    require_room(source, folder)
    with tempfile.TemporaryDirectory(prefix=prefix, dir=folder, ignore_cleanup_errors=True) as scratch:
        draft, abandoned = Path(scratch, source.name), threading.Event()
        try:
            await asyncio.to_thread(_snapshot, source, draft, abandoned)
        finally:
            abandoned.set()
        try:
            checkup = await check(str(draft))
        except UnusableDatabase as error:
            # The copy has the same pages as the source, so its faults are the source's.
            raise type(error)(str(error).replace(str(draft), str(source))) from None
        yield draft, checkup


def give_to_owner(file: Path, database: Path) -> None:
    """Under sudo, give a new file to the owner of the database, or else of its folder, so that the bot can use it."""
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        owner = (database if database.exists() else database.parent).stat()
        os.chown(file, owner.st_uid, owner.st_gid, follow_symlinks=False)


@contextmanager
def explaining_files(failure: str, advice: str) -> Iterator[None]:
    """Turn a file's error into one line: what failed, the system's reason and what to do."""
    try:
        yield
    except (OSError, ValueError, sqlite3.Error) as error:
        raise UnusableDatabase(f"{failure} ({getattr(error, 'strerror', None) or error}). {advice}") from None


async def back_up(source: Path, destination: Path, scratch_prefix: str = ".unfinished-backup-") -> Checkup:
    """Write and check the copy. The destination appears only once it is known to be sound."""
    with explaining_files(f"Cannot write the backup {destination}", "Name a writable folder with room for it."):
        if destination.exists():
            raise UnusableDatabase(f"{destination} exists already. Name a new file: a backup overwrites nothing.")
        async with checked_copy(source, destination.parent, scratch_prefix) as (draft, checkup):
            draft.rename(destination)
    return checkup
