"""Copies every row of one database into another, of either kind."""

import hashlib
from collections.abc import AsyncIterator, Sequence
from typing import Any

from sqlalchemy import Row, Table, delete, func, inspect, select
from sqlalchemy.ext.asyncio import AsyncConnection
from tqdm import tqdm

from data.backends.database import UnusableDatabase
from data.backends.targets import explaining_errors, name_of
from data.facts import facts
from data.progress import SERVED_AT
from data.schema import metadata
from data.upkeep.checkup import format_of, formats
from data.upkeep.maintenance import maintenance
from data.upkeep.migrate import upgrade

_BATCH = 2000


async def _batches(connection: AsyncConnection, table: Table, bar: "tqdm[Any]") -> AsyncIterator[Sequence[Row[Any]]]:
    async with connection.stream(select(table)) as rows:
        async for batch in rows.partitions(_BATCH):
            yield batch
            bar.update(len(batch))


async def _count(connection: AsyncConnection, table: Table) -> int:
    return (await connection.execute(select(func.count()).select_from(table))).scalar_one()


async def _digest(connection: AsyncConnection, table: Table, bar: "tqdm[Any]") -> int:
    """A checksum of the rows that ignores their order, since SQLite and PostgreSQL sort text differently."""
    total = 0
    async for batch in _batches(connection, table, bar):
        total += sum(int.from_bytes(hashlib.sha256(repr(tuple(row)).encode()).digest()) for row in batch)
    return total


async def _require_current(source: str) -> None:
    found = await format_of(source)
    if found is None:
        raise UnusableDatabase(f"The database {name_of(source)} is empty. The source comes first, then the target.")
    if found != formats()[-1]:
        raise UnusableDatabase(
            f"The database {name_of(source)} has the older format {found}. Start the bot on it once, to migrate it."
        )


async def _make_ready(connection: AsyncConnection, target: str) -> None:
    present = await connection.run_sync(lambda sync: inspect(sync).get_table_names())
    for table in metadata.sorted_tables:
        if table.name in present and await _count(connection, table):
            raise UnusableDatabase(f"The database {name_of(target)} already holds data. Name a new, empty one.")
    await connection.run_sync(upgrade)


async def transfer(source: str, target: str, bar: "tqdm[Any]") -> dict[str, int]:
    """Copy and verify in one transaction, so that a failure leaves the target empty. Returns the counts of rows."""
    await _require_current(source)
    # This refuses another program's database.
    await format_of(target, create=True)
    async with maintenance(source, write=False) as reader:
        counts = {table.name: await _count(reader, table) for table in metadata.sorted_tables}
    # Each row is read three times: to copy it, and to check it on both sides.
    bar.total = 3 * sum(counts.values())
    async with maintenance(target, write=True) as writer:
        await _make_ready(writer, target)
        async with maintenance(source, write=False) as reader:
            for table in metadata.sorted_tables:
                async for batch in _batches(reader, table, bar):
                    with explaining_errors(target):
                        await writer.execute(table.insert(), [row._asdict() for row in batch])
        copied = {table: await _digest(writer, table, bar) for table in metadata.sorted_tables}
        # The source is read again, which also catches a bot that is still taking moves.
        async with maintenance(source, write=False) as reader:
            for table, digest in copied.items():
                if await _digest(reader, table, bar) != digest:
                    raise UnusableDatabase(
                        f"The copy of the table {table.name} differs from the source, so nothing was kept. "
                        "Stop the bot, and copy again."
                    )
        # The source has stood still, so the copy has lost nothing, even if the bot was killed and not stopped.
        await writer.execute(delete(facts).where(facts.c.name == SERVED_AT))
    return counts
