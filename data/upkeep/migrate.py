"""Brings a database to the current format, in one transaction."""

import logging
import re
from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, inspect

from data.backends.database import UnusableDatabase
from data.backends.targets import name_of
from data.upkeep.maintenance import maintenance

log = logging.getLogger(__name__)


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).parents[1] / "migrations").replace("%", "%%"))
    return config


@cache
def formats() -> tuple[str, ...]:
    """Every format that this version knows, the current one last."""
    return tuple(reversed([script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()]))


def stored_format(connection: Connection, target: str) -> str | None:
    """The database's format, or None if it is blank. One that is not ours, or is newer than we are, is refused."""
    tables = inspect(connection).get_table_names()
    if not tables:
        return None
    name = name_of(target)
    versioned = "alembic_version" in tables and "games" in tables
    found = str(connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()) if versioned else ""
    if found in formats():
        return found
    if re.fullmatch(r"\d{4}", found):
        raise UnusableDatabase(f"The database {name} is from a newer version (format {found}). Upgrade the bot.")
    raise UnusableDatabase(f"The database {name} belongs to another program. Name a new one.")


def upgrade(connection: Connection, target: str) -> None:
    found = stored_format(connection, target)
    if found != formats()[-1]:
        if found:
            log.info("Migrating the database from format %s to %s.", found, formats()[-1])
        else:
            log.info("Setting up a new database at %s.", name_of(target))
        config = _config()
        config.attributes["connection"] = connection
        command.upgrade(config, "head")


async def migrate(target: str) -> None:
    """Apply the missing migrations, all or none. Of processes that start together, one does and the others wait."""
    async with maintenance(target, write=True) as connection:
        await connection.run_sync(upgrade, target)
        # SQLite and PostgreSQL both open a read-only database without complaint.
        await connection.exec_driver_sql("UPDATE alembic_version SET version_num = version_num WHERE 1 = 0")
