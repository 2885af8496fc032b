"""A target is a SQLite file's path or a PostgreSQL URL. This tells them apart, and explains why one cannot be used."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

from sqlalchemy.exc import DBAPIError

from data.backends.database import DamagedDatabase, DatabaseNotReady, UnusableDatabase

# This is the first version that has RETURNING.
OLDEST_SQLITE = (3, 35)

_WRITABLE = "Let this user write to the file and its folder, or set FOURSQUARE_DATABASE to another path."
ELSEWHERE = "Set FOURSQUARE_DATABASE to another path."
RESTORE = "Restore a backup."
_SQLITE_ADVICE = {
    sqlite3.SQLITE_BUSY: "Close the program that holds it locked.",
    sqlite3.SQLITE_CORRUPT: RESTORE,
    sqlite3.SQLITE_FULL: "Free some disk space.",
    sqlite3.SQLITE_IOERR: "Check the disk and its free space.",
    sqlite3.SQLITE_NOTADB: ELSEWHERE,
}
_CHECK_THE_URL = "Check the URL, and the server's log."
# libpq gives no SQLSTATE for a refused connection, so only its words, or PgBouncer's, tell whether waiting may help.
_MAY_PASS = (
    "Is the server running|failed to resolve|timeout expired|no answer in time|the database system is|"
    "terminating connection|closed the connection|SSL SYSCALL|unexpected eof|"
    "too many (clients|connections)|connection slots|no more connections|max clients|"
    "login has been failing|cannot connect to server|client_login_timeout|query_wait_timeout"
)


def is_postgres(target: str) -> bool:
    return target.startswith(("postgresql://", "postgres://"))


def name_of(target: str) -> str:
    """A database as messages name it, with no password."""
    if not is_postgres(target):
        return target
    url = urlsplit(target)
    return f"postgresql://{url.netloc.rpartition('@')[2]}{url.path}"


def _unusable(target: str, error: BaseException) -> UnusableDatabase:
    if isinstance(error, DBAPIError) and error.orig:
        error = error.orig
    if is_postgres(target):
        reason = _postgres_reason(error)
        kind, advice = DatabaseNotReady if re.search(_MAY_PASS, reason) else UnusableDatabase, _CHECK_THE_URL
    else:
        reason, code = str(error), getattr(error, "sqlite_errorcode", 0) & 0xFF
        kind = DamagedDatabase if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) else UnusableDatabase
        advice = _SQLITE_ADVICE.get(code, _WRITABLE)
    return kind(f"Cannot use the database {name_of(target)} ({reason}). {advice}")


def _postgres_reason(error: BaseException) -> str:
    """The words of the server or of libpq, in one line that quotes no stored value."""
    state = getattr(error, "sqlstate", None)
    if state and state.startswith("22"):
        return f"a value does not fit: {type(error).__name__}"
    # The further lines of a failed statement quote rows. Those of a failed connection are about other addresses.
    lines = str(error).replace("\n\t", ". ").splitlines() or ["no answer in time"]
    return " ".join(lines[0].split())


@contextmanager
def explaining_errors(target: str) -> Iterator[None]:
    """Turn what goes wrong inside into one line about this database."""
    errors: tuple[type[Exception], ...] = (DBAPIError, OSError, sqlite3.Error)
    if is_postgres(target):
        try:
            import psycopg
        except ImportError as error:
            raise UnusableDatabase("PostgreSQL needs the postgres extra: pip install '.[postgres]'") from error
        errors += (psycopg.Error, ValueError)
    elif sqlite3.sqlite_version_info < OLDEST_SQLITE:
        found, needed = (".".join(map(str, version)) for version in (sqlite3.sqlite_version_info, OLDEST_SQLITE))
        raise UnusableDatabase(
            f"This Python has SQLite {found}, and the bot needs {needed} or later. "
            "Use a newer system or Python build, the Docker image, or PostgreSQL."
        )
    try:
        yield
    except errors as error:
        raise _unusable(target, error) from None
