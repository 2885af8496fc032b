"""From a host's setting to an open database."""

from data.database import Database, UnusableDatabase


def is_postgres(target: str) -> bool:
    return target.startswith(("postgresql://", "postgres://"))


async def open_database(target: str) -> Database:
    """Open a SQLite path or a PostgreSQL URL and apply the migrations that it lacks."""
    if not is_postgres(target):
        from data.sqlite import SqliteDatabase

        return await SqliteDatabase.open(target)
    try:
        from data.postgres import PostgresDatabase
    except ModuleNotFoundError as error:
        raise UnusableDatabase("PostgreSQL needs the postgres extra: pip install '.[postgres]'") from error
    return await PostgresDatabase.open(target)
