"""Opens the database that a host's setting names."""

from data.backends.database import Database
from data.backends.sqlite import SqliteDatabase
from data.backends.targets import is_postgres
from data.upkeep.checkup import formats
from data.upkeep.migrate import migrate


async def open_database(target: str) -> Database:
    """Open a SQLite path or a PostgreSQL URL and apply the migrations that it lacks."""
    await migrate(target)
    if not is_postgres(target):
        return await SqliteDatabase.open(target)
    # Imported here, because psycopg is an optional extra. Migrating has said so if it is missing.
    from data.backends.postgres import PostgresDatabase

    return PostgresDatabase(target, formats()[-1])
