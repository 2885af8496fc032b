"""A target is a SQLite file's path or a PostgreSQL URL. This tells them apart, and explains why one cannot be used."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

from sqlalchemy.exc import DBAPIError

from data.backends.database import UnusableDatabase

# The first with RETURNING.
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
# By the start of the SQLSTATE: https://www.postgresql.org/docs/current/errcodes-appendix.html
_POSTGRES_ADVICE = {
    "25006": "Point the URL at the primary server.",
    "28": "Check the user and the password in the URL.",
    "3D000": "Create it with createdb.",
    "42501": "Make the URL's user the owner of the database.",
    "53100": "Free some disk space on the server.",
    "53300": "Let the server take more connections, or put PgBouncer in front of it.",
}
# By the message, where there is no SQLSTATE to go by. PgBouncer gives one and the same to all its refusals.
_POSTGRES_ADVICE_BY_TEXT = {
    "unrecognized configuration parameter": "Remove that option from the URL.",
    "unsupported startup parameter": "Remove that option from the URL.",
    "authentication failed": _POSTGRES_ADVICE["28"],
    "rejected SSL upgrade": "The URL asks for TLS. Turn it on at the server, or ask for none on a network you trust.",
    "CERTIFICATE_VERIFY_FAILED": "Check the host's name, and set sslrootcert= to the provider's own certificate file.",
    "certificate": "Add sslrootcert=system to the URL, or sslrootcert= with the path of the provider's certificate.",
}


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
        error = error.orig.__cause__ or error.orig
    if is_postgres(target):
        state = getattr(error, "sqlstate", None) or ""
        advice = [
            *(advice for start, advice in _POSTGRES_ADVICE.items() if state.startswith(start)),
            *(advice for text, advice in _POSTGRES_ADVICE_BY_TEXT.items() if text in str(error)),
            *(["Correct the URL."] if isinstance(error, ValueError) else []),
            "Check that the server is running and that the URL is right.",
        ][0]
    else:
        advice = _SQLITE_ADVICE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, _WRITABLE)
    # PostgreSQL's further lines quote rows, and so deals.
    reason = str(error).partition("\n")[0] or "no answer in time"
    return UnusableDatabase(f"Cannot use the database {name_of(target)} ({reason}). {advice}")


@contextmanager
def explaining_errors(target: str) -> Iterator[None]:
    """Turn what goes wrong inside into one line about this database."""
    errors: tuple[type[Exception], ...] = (DBAPIError, OSError, sqlite3.Error)
    if is_postgres(target):
        try:
            import asyncpg
        except ModuleNotFoundError as error:
            raise UnusableDatabase("PostgreSQL needs the postgres extra: pip install '.[postgres]'") from error
        errors += (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, ValueError)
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
