"""Brings a database to the current format, in one transaction."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, inspect
from sqlalchemy.ext.asyncio import create_async_engine

from data.database import UnusableDatabase

_MIGRATION_LOCK = -1


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).parent / "migrations").replace("%", "%%"))
    return config


def _upgrade(connection: Connection, name: str) -> None:
    config = _config()
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    current = MigrationContext.configure(connection).get_current_revision()
    if current is None and inspect(connection).get_table_names():
        raise UnusableDatabase(f"The database {name} belongs to another program. Set FOURSQUARE_DATABASE to a new one.")
    if current is not None and current not in known:
        raise UnusableDatabase(f"The database {name} is from a newer version (format {current}). Upgrade the bot.")
    config.attributes["connection"] = connection
    command.upgrade(config, "head")


async def migrate(url: URL, name: str) -> None:
    """Apply the missing migrations. A database that is not ours, or is newer than we are, stays untouched."""
    engine = create_async_engine(url, hide_parameters=True)
    try:
        async with engine.begin() as connection:
            if engine.dialect.name == "sqlite":
                # The sqlite3 module would otherwise commit each CREATE on its own.
                await connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                await connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
            await connection.run_sync(_upgrade, name)
    finally:
        await engine.dispose()
