"""A whole-database transaction through SQLAlchemy, for the host's work: migrating, checking and copying."""

import os
import stat
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from sqlalchemy import URL, NullPool, func, select
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from data.backends.database import UnusableDatabase
from data.backends.targets import ELSEWHERE, explaining_errors, is_postgres
from data.backends.urls import read_url

_MAINTENANCE_LOCK = -1
_SMALLEST_PAGE = 512


def _close_to_other_users(path: Path) -> None:
    """Make world-readable files private, since they hold the dailies' secret. Access for a group alone is kept."""
    for file in (Path(f"{path.resolve()}{ending}") for ending in ("", "-wal", "-shm")):
        if file.exists() and (mode := file.stat().st_mode) & stat.S_IRWXO:
            try:
                file.chmod(mode & stat.S_IRWXU)
            except PermissionError:
                raise UnusableDatabase(
                    f"Every user of this machine can open {file}, and only its owner can change that. "
                    "Make this user its owner, or run chmod o-rwx on it."
                ) from None


def prepare_file(path: Path, *, create: bool) -> None:
    """Create a missing file if asked to. Refuse a path that SQLite would overwrite, or would explain badly."""
    if path.is_dir():
        raise UnusableDatabase(f"{path} is a folder. Name a file, such as {path / 'foursquare.db'}.")
    if not path.exists():
        if not create:
            raise UnusableDatabase(f"There is no database at {path}. Check the path and the working directory.")
        if not path.parent.is_dir():
            raise UnusableDatabase(f"The database's folder {path.parent} does not exist. Create it, or name another.")
        # It will hold the secret behind every daily. SQLite gives its other files the same mode.
        path.touch(mode=0o600)
    elif 0 < path.stat().st_size < _SMALLEST_PAGE:
        raise UnusableDatabase(f"Cannot use the database {path} (file is not a database). {ELSEWHERE}")
    # On Windows a file's mode says nothing about who can open it.
    if create and os.name != "nt":
        _close_to_other_users(path)


@asynccontextmanager
async def _sqlite(target: str, write: bool) -> AsyncIterator[AsyncConnection]:
    prepare_file(Path(target), create=write)
    url = URL.create("sqlite+aiosqlite", database=target)
    async with create_async_engine(url, hide_parameters=True, poolclass=NullPool).begin() as connection:
        # The sqlite3 module would otherwise begin nothing before a SELECT, and commit each CREATE on its own.
        await connection.exec_driver_sql("BEGIN IMMEDIATE" if write else "BEGIN")
        yield connection


@asynccontextmanager
async def _postgres(target: str, write: bool) -> AsyncIterator[AsyncConnection]:
    # Imported here, because psycopg is an optional extra.
    from data.backends.postgres_connection import DriverConnection

    engine = create_async_engine(
        "postgresql+psycopg://",
        async_creator=lambda: DriverConnection.open(target),
        isolation_level="READ COMMITTED" if write else "REPEATABLE READ",
        use_native_hstore=False,
        hide_parameters=True,
        poolclass=NullPool,
    )
    async with engine.begin() as connection:
        if schema := read_url(target).schema:
            await connection.execute(select(func.set_config("search_path", schema, True)))
        if write:
            await connection.execute(select(func.pg_advisory_xact_lock(_MAINTENANCE_LOCK)))
        yield connection


@asynccontextmanager
async def maintenance(target: str, *, write: bool) -> AsyncIterator[AsyncConnection]:
    """Open the transaction. To write, it waits for any other and creates a missing file. A reader sees a snapshot."""
    with explaining_errors(target):
        async with (_postgres if is_postgres(target) else _sqlite)(target, write) as connection:
            yield connection
