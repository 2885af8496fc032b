"""A whole-database transaction through SQLAlchemy, for the host's work: migrating, checking and copying."""

import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from sqlalchemy import URL, NullPool
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from data.connect import is_postgres
from data.database import UnusableDatabase

CONNECT_SECONDS = 10
_MAINTENANCE_LOCK = -1
_SMALLEST_PAGE = 512

_WRITABLE = "Let this user write to the file and its folder, or set FOURSQUARE_DATABASE to another path."
_ELSEWHERE = "Set FOURSQUARE_DATABASE to another path."
_SQLITE_ADVICE = {
    sqlite3.SQLITE_BUSY: "Close the program that holds it locked.",
    sqlite3.SQLITE_CORRUPT: "Restore a backup.",
    sqlite3.SQLITE_FULL: "Free some disk space.",
    sqlite3.SQLITE_IOERR: "Check the disk and its free space.",
    sqlite3.SQLITE_NOTADB: _ELSEWHERE,
}
# By the start of the SQLSTATE: https://www.postgresql.org/docs/current/errcodes-appendix.html
_POSTGRES_ADVICE = {
    "25006": "Point the URL at the primary server.",
    "28": "Check the user and the password in the URL.",
    "3D000": "Create it with createdb.",
    "42501": "Make the URL's user the owner of the database.",
    "53100": "Free some disk space on the server.",
}


def name_of(target: str) -> str:
    """A database as messages name it, with no password."""
    if not is_postgres(target):
        return target
    url = urlsplit(target)
    return f"postgresql://{url.netloc.rpartition('@')[2]}{url.path}"


def _unusable(target: str, error: BaseException) -> UnusableDatabase:
    if isinstance(error, DBAPIError) and error.orig:
        error = error.orig.__cause__ or error.orig
    if is_postgres(target):
        state = getattr(error, "sqlstate", None) or ""
        known = (advice for start, advice in _POSTGRES_ADVICE.items() if state.startswith(start))
        advice = next(known, "Check that the server is running and that the URL is right.")
    else:
        advice = _SQLITE_ADVICE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, _WRITABLE)
    # PostgreSQL's further lines quote rows, and so deals.
    reason = str(error).partition("\n")[0] or "no answer in time"
    return UnusableDatabase(f"Cannot use the database {name_of(target)} ({reason}). {advice}")


def _prepare_file(path: Path, *, create: bool) -> None:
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
        raise UnusableDatabase(f"Cannot use the database {path} (file is not a database). {_ELSEWHERE}")


@contextmanager
def blaming(target: str) -> Iterator[None]:
    """Turn what goes wrong inside into one line about this database."""
    errors: tuple[type[Exception], ...] = (DBAPIError, OSError, sqlite3.Error)
    if is_postgres(target):
        try:
            import asyncpg
        except ModuleNotFoundError as error:
            raise UnusableDatabase("PostgreSQL needs the postgres extra: pip install '.[postgres]'") from error
        errors += (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, ValueError)
    try:
        yield
    except errors as error:
        raise _unusable(target, error) from None


def _engine(target: str, create: bool) -> AsyncEngine:
    if not is_postgres(target):
        _prepare_file(Path(target), create=create)
        url = URL.create("sqlite+aiosqlite", database=target)
        return create_async_engine(url, hide_parameters=True, poolclass=NullPool)

    import asyncpg

    return create_async_engine(
        "postgresql+asyncpg://",
        # asyncpg reads the URL itself: through SQLAlchemy, options such as sslmode would be refused.
        async_creator=lambda: asyncpg.connect(target, timeout=CONNECT_SECONDS),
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
    with blaming(target):
        async with _engine(target, create=write).begin() as connection:
            await connection.exec_driver_sql(start)
            yield connection
