"""Brings a database to the current format, in one transaction."""

import logging
from pathlib import Path

from sqlalchemy import Connection

from data.backends.targets import is_postgres, name_of
from data.upkeep.checkup import MIGRATIONS, format_of, formats, require_servable
from data.upkeep.maintenance import maintenance

log = logging.getLogger(__name__)


def upgrade(connection: Connection) -> None:
    """Apply the migrations that the database lacks, inside the connection's transaction."""
    # Imported here, so that a process which has nothing to migrate never holds Alembic in memory.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")


async def migrate(target: str) -> None:
    """Apply the missing migrations, all or none. Of processes that start together, one does and the others wait."""
    found = await format_of(target, create=True)
    await require_servable(target, blank=found is None)
    if found == formats()[-1]:
        return
    if found:
        log.info("Migrating the database from format %s to %s.", found, formats()[-1])
    else:
        where = name_of(target) if is_postgres(target) else Path(target).absolute()
        log.info("Setting up a new database at %s.", where)
    async with maintenance(target, write=True) as connection:
        await connection.run_sync(upgrade)
