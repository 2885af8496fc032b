"""Looks a database over, and changes nothing."""

from dataclasses import dataclass

from sqlalchemy import func, select

from data.backends.database import UnusableDatabase
from data.backends.targets import RESTORE, is_postgres
from data.games import games
from data.upkeep.maintenance import maintenance
from data.upkeep.migrate import stored_format


@dataclass(frozen=True)
class Checkup:
    format: str | None
    """None for a blank database."""
    games: int
    size: int
    """In bytes."""


async def check(target: str) -> Checkup:
    """Raise `UnusableDatabase` unless the database is ours and sound. The bot may be running."""
    async with maintenance(target, write=False) as connection:
        found = await connection.run_sync(stored_format, target)
        if is_postgres(target):
            measure = "SELECT pg_database_size(current_database())"
        else:
            measure = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            verdict = (await connection.exec_driver_sql("PRAGMA integrity_check(1)")).scalar()
            if verdict != "ok" or (await connection.exec_driver_sql("PRAGMA foreign_key_check")).first():
                raise UnusableDatabase(f"The database {target} is damaged. {RESTORE}")
        size = (await connection.exec_driver_sql(measure)).scalar_one()
        count = (await connection.execute(select(func.count()).select_from(games))).scalar_one() if found else 0
    return Checkup(found, count, size)


async def try_a_write(target: str, *, blank: bool) -> None:
    """Make a write and undo it, or raise `UnusableDatabase`."""
    async with maintenance(target, write=True) as connection:
        await connection.exec_driver_sql(
            "CREATE TABLE trial (id INTEGER)" if blank else "INSERT INTO facts (name, value) VALUES ('trial', '')"
        )
        await connection.rollback()
