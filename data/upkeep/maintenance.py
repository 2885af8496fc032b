"""A whole-database transaction through SQLAlchemy, for the host's work: migrating, checking and copying."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from sqlalchemy import URL, NullPool
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from data.backends.database import UnusableDatabase
from data.backends.targets import ELSEWHERE, explaining_errors, is_postgres

_MAINTENANCE_LOCK = -1
_SMALLEST_PAGE = 512


def prepare_file(path: Path, *, create: bool) -> None:
    """Refuse what SQLite would explain badly, or overwrite."""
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


def _engine(target: str, create: bool) -> AsyncEngine:
    if not is_postgres(target):
        prepare_file(Path(target), create=create)
        url = URL.create("sqlite+aiosqlite", database=target)
        return create_async_engine(url, hide_parameters=True, poolclass=NullPool)

    # Imported here, because asyncpg is an optional extra.
    from data.backends.postgres import connect

    return create_async_engine(
        "postgresql+asyncpg://",
        connect_args={
            # Through SQLAlchemy's own URL, options such as sslmode would be refused.
            "async_creator_fn": lambda: connect(target),
            # A named statement would stay behind on a pooler's connection, and clash with the next client's.
            "prepared_statement_name_func": lambda: "",
            "prepared_statement_cache_size": 0,
        },
        hide_parameters=True,
        poolclass=NullPool,
    )


@asynccontextmanager
async def maintenance(target: str, *, write: bool) -> AsyncIterator[AsyncConnection]:
    """To `write` is to be the only one at it, and creates a missing file. To read is to see one moment throughout."""
    if not is_postgres(target):
        # The sqlite3 module would otherwise begin nothing before a SELECT, and commit each CREATE on its own.
        start = "BEGIN IMMEDIATE" if write else "BEGIN"
    elif write:
        start = f"SELECT pg_advisory_xact_lock({_MAINTENANCE_LOCK})"
    else:
        start = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
    with explaining_errors(target):
        async with _engine(target, create=write).begin() as connection:
            await connection.exec_driver_sql(start)
            yield connection
