"""A whole-database transaction through SQLAlchemy's engine, for the host's work: migrating, recounting and copying."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sqlalchemy import URL, NullPool, func, select

from data.backends.database import EVERYTHING, DamagedDatabase, UnusableDatabase
from data.backends.targets import ELSEWHERE, explaining_errors, is_postgres
from data.backends.urls import read_url

if TYPE_CHECKING:
    from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

_SMALLEST_PAGE = 512


def prepare_file(path: Path, *, create: bool) -> None:
    """Create a missing file if asked to. Refuse a path that SQLite would overwrite, or would explain badly."""
    if path.is_dir():
        raise UnusableDatabase(f"{path} is a folder. Name a file, such as {path / 'foursquare.db'}.")
    if not path.exists():
        if not create:
            raise UnusableDatabase(f"There is no database at {path} ({path.absolute()}). Check the path.")
        if not (folder := path.absolute().parent).is_dir():
            raise UnusableDatabase(f"The database's folder {folder} does not exist. Create it, or name another.")
        # The file will hold the secret behind every daily. SQLite gives its other files the same mode.
        path.touch(mode=0o600)
    elif 0 < path.stat().st_size < _SMALLEST_PAGE:
        raise DamagedDatabase(f"Cannot use the database {path} (file is not a database). {ELSEWHERE}")


def _engine(url: URL, **options: Any) -> "AsyncEngine":
    # Imported here, because it loads SQLAlchemy's ORM, which the serving process never needs.
    from sqlalchemy.ext.asyncio import create_async_engine

    return create_async_engine(url, hide_parameters=True, poolclass=NullPool, **options)


@asynccontextmanager
async def _sqlite(target: str, write: bool) -> AsyncIterator["AsyncConnection"]:
    prepare_file(Path(target), create=write)
    async with _engine(URL.create("sqlite+aiosqlite", database=target)).begin() as connection:
        # The sqlite3 module would otherwise begin nothing before a SELECT, and commit each CREATE on its own.
        await connection.exec_driver_sql("BEGIN IMMEDIATE" if write else "BEGIN")
        yield connection


@asynccontextmanager
async def _postgres(target: str, write: bool) -> AsyncIterator["AsyncConnection"]:
    # Imported here, because psycopg is an optional extra.
    from data.backends.postgres_connection import DriverConnection

    engine = _engine(
        URL.create("postgresql+psycopg"),
        async_creator=lambda: DriverConnection.open(target),
        isolation_level="READ COMMITTED" if write else "REPEATABLE READ",
        use_native_hstore=False,
    )
    async with engine.begin() as connection:
        if schema := read_url(target).schema:
            await connection.execute(select(func.set_config("search_path", schema, True)))
        if write:
            await connection.execute(select(func.pg_advisory_xact_lock(EVERYTHING)))
        yield connection


@asynccontextmanager
async def maintenance(target: str, *, write: bool) -> AsyncIterator["AsyncConnection"]:
    """Open the transaction. A writer runs alone, and creates a missing file. A reader sees a snapshot."""
    with explaining_errors(target):
        async with (_postgres if is_postgres(target) else _sqlite)(target, write) as connection:
            yield connection
