"""A target is a SQLite file's path or a PostgreSQL URL. This tells them apart, and explains why one cannot be used."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

from sqlalchemy.exc import DBAPIError

from data.backends.database import DatabaseNotReady, UnusableDatabase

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
_NOT_THERE = "Check that the server is running and that the URL is right."
_NO_CONNECTION_FREE = "Let the server take more connections, or put PgBouncer in front of it."
# By a pattern in the message, since libpq gives no SQLSTATE for a refused connection. The first that fits counts.
_POSTGRES_ADVICE = {
    "URI query parameter|unrecognized configuration|unsupported startup": "Remove that option from the URL.",
    "channel binding|authentication method requirement|GSSAPI encryption required": (
        "The URL asks for a safeguard that this server does not give. Check the host, or have the server give it."
    ),
    "authentication failed|no password|role .* does not exist": "Check the user and the password in the URL.",
    "database .* does not exist": "Create it with createdb.",
    "no schema has been selected": "Create the schema that the URL names, and let the URL's user create tables in it.",
    "read-only": "Point the URL at the primary server.",
    "permission denied for|must be owner": "Make the URL's user the owner of the database.",
    "No space left": "Free some disk space on the server.",
    "does not support SSL": "The URL asks for TLS. Turn it on at the server, or ask for none on a network you trust.",
    "verify failed|match host": "Check the host's name, and set sslrootcert= to the provider's own certificate file.",
    "root certificate": "Add sslrootcert=system to the URL, or sslrootcert= with the provider's certificate file.",
    "invalid .*value|bad value": "Correct the URL.",
    "too many (clients|connections)|connection slots|no more connections|max clients": _NO_CONNECTION_FREE,
    "Is the server running|failed to resolve|timeout expired|no answer in time|the database system is": _NOT_THERE,
    "terminating connection|closed the connection|SSL SYSCALL|unexpected eof": _NOT_THERE,
    # PgBouncer's words for a server that it cannot reach.
    "login has been failing|cannot connect to server|client_login_timeout|query_wait_timeout": _NOT_THERE,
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
        error = error.orig
    if is_postgres(target):
        reason, advice = _diagnose_postgres(error)
    else:
        reason, advice = str(error), _SQLITE_ADVICE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, _WRITABLE)
    kind = DatabaseNotReady if advice in (_NOT_THERE, _NO_CONNECTION_FREE) else UnusableDatabase
    return kind(f"Cannot use the database {name_of(target)} ({reason}). {advice}")


def _diagnose_postgres(error: BaseException) -> tuple[str, str]:
    """The reason in one line, and the advice."""
    # libpq indents a hint under its reason, and gives each address that it tried a line.
    lines = str(error).replace("\n\t", ". ").splitlines() or ["no answer in time"]
    if state := getattr(error, "sqlstate", None):
        # A statement failed. Its further lines quote rows, and a complaint about a value quotes the value.
        lines = [f"a value does not fit: {type(error).__name__}"] if state.startswith("22") else lines[:1]
    if isinstance(error, ValueError):
        return lines[0], "Correct the URL."
    for pattern, advice in _POSTGRES_ADVICE.items():
        for line in lines:
            if re.search(pattern, line):
                return " ".join(line.split()), advice
    return lines[0], "Check the URL, and see the server's log."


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
