"""Looks a database over, and changes none of its data.

Every start and every backup comes through here, so this uses the bare drivers. SQLAlchemy's engine would cost the
serving process memory for good.
"""

import os
import re
import stat
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import aiosqlite

from data.backends.database import DamagedDatabase, UnusableDatabase
from data.backends.targets import RESTORE, explaining_errors, is_postgres, name_of
from data.upkeep.maintenance import prepare_file

MIGRATIONS = Path(__file__).parents[1] / "migrations"

_Query = Callable[[str], Awaitable[list[Any]]]
"""Runs a statement, and returns the first column of each row."""


@dataclass(frozen=True)
class Checkup:
    format: str | None
    """The database's format, or None if it is blank."""
    games: int
    size: int
    """The database's size in bytes."""


@cache
def formats() -> tuple[str, ...]:
    """Every format that this version knows, the current one last."""
    return tuple(sorted(path.name[:4] for path in MIGRATIONS.glob("versions/[0-9]*.py")))


@asynccontextmanager
async def _trial(target: str, *, create: bool = False) -> AsyncIterator[_Query]:
    """Open a transaction that is never committed, and yield a function that runs statements in it."""

    async def query(sql: str) -> list[Any]:
        async with await connection.execute(sql) as cursor:
            return [row[0] for row in await cursor.fetchall()] if cursor.description else []

    connection: Any
    with explaining_errors(target):
        if is_postgres(target):
            # Imported here, because psycopg is an optional extra.
            from data.backends.postgres_connection import DriverConnection

            connection = await DriverConnection.open(target)
            begin = f"BEGIN; {connection.choose_schema(local=True)}"
        else:
            prepare_file(Path(target), create=create)
            connection, begin = await aiosqlite.connect(target, isolation_level=None), "BEGIN"
        try:
            await query(begin)
            yield query
            await query("ROLLBACK")
        finally:
            await connection.close()


async def format_of(target: str, *, create: bool = False) -> str | None:
    """The database's format, or None if it is blank. Another program's database is refused, as is a newer format.

    With `create`, a missing SQLite file is made.
    """
    async with _trial(target, create=create) as query:
        if is_postgres(target):
            tables = await query("SELECT tablename FROM pg_tables WHERE schemaname = ANY (current_schemas(false))")
        else:
            tables = await query("SELECT name FROM sqlite_master WHERE type = 'table'")
        # Litestream adds its own tables to a file as soon as it sees it, which may be before the first migration.
        if all(table.startswith("_litestream_") for table in tables):
            return None
        versioned = "alembic_version" in tables and "games" in tables
        found = "".join(map(str, await query("SELECT version_num FROM alembic_version"))) if versioned else ""
    if found in formats():
        return found
    name = name_of(target)
    if re.fullmatch(r"\d{4}", found):
        raise UnusableDatabase(f"The database {name} is from a newer version (format {found}). Upgrade the bot.")
    raise UnusableDatabase(f"The database {name} belongs to another program. Name a new one.")


async def check(target: str) -> Checkup:
    """Raise `UnusableDatabase` unless the database is ours and sound. The bot may be running."""
    found = await format_of(target)
    async with _trial(target) as query:
        if is_postgres(target):
            [size] = await query("SELECT pg_database_size(current_database())")
        else:
            if await query("PRAGMA integrity_check(1)") != ["ok"] or await query("PRAGMA foreign_key_check"):
                raise DamagedDatabase(f"The database {target} is damaged. {RESTORE}")
            [size] = await query("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        [games] = await query("SELECT count(*) FROM games") if found else [0]
    return Checkup(found, games, size)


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


async def require_servable(target: str, *, blank: bool) -> None:
    """Refuse a database that cannot be written or kept private. `run` and `doctor` share this, so they agree."""
    async with _trial(target) as query:
        # On Windows a file's mode says nothing about who can open it.
        if not is_postgres(target) and os.name != "nt":
            _close_to_other_users(Path(target))
        # SQLite and PostgreSQL both open a read-only database without complaint.
        await query("CREATE TABLE trial (id INTEGER)" if blank else "INSERT INTO facts VALUES ('trial', '')")
