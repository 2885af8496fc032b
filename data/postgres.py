"""PostgreSQL through asyncpg, for several processes on one database."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any

import asyncpg
from sqlalchemy import make_url
from sqlalchemy.dialects.postgresql.asyncpg import PGDialect_asyncpg
from sqlalchemy.exc import DBAPIError

from data.database import Database, Row, Session, UnusableDatabase
from data.migrate import migrate
from data.statement import Statement

DIALECT = PGDialect_asyncpg()  # type: ignore[no-untyped-call]


class _Runner(Session):
    def __init__(self, raw: asyncpg.Pool | asyncpg.Connection) -> None:
        self._raw = raw

    async def run(self, statement: Statement, /, **values: Any) -> Sequence[Row]:
        sql, arguments = statement.bind(DIALECT, values)
        rows: Sequence[Row] = await self._raw.fetch(sql, *arguments)
        return rows


class PostgresDatabase(Database):
    def __init__(self, clicks: asyncpg.Pool, reports: asyncpg.Pool) -> None:
        self._clicks = clicks
        self._reports = reports
        self.reads = self.writes = _Runner(clicks)
        self.reports = _Runner(reports)

    @classmethod
    async def open(cls, target: str) -> "PostgresDatabase":
        try:
            await migrate(make_url(target).set(drivername="postgresql+asyncpg"), "in PostgreSQL")
            clicks = await asyncpg.create_pool(target, min_size=1, max_size=8)
            return cls(clicks, await asyncpg.create_pool(target, min_size=0, max_size=2))
        except (OSError, asyncpg.PostgresError, DBAPIError) as error:
            raise UnusableDatabase(
                f"Cannot use PostgreSQL ({type(error).__name__}). Check the server and FOURSQUARE_DATABASE."
            ) from error

    @asynccontextmanager
    async def transaction(self, *locks: int) -> AsyncIterator[Session]:
        async with self._clicks.acquire() as connection, connection.transaction():
            # One order everywhere, so that two transactions never wait for each other.
            for lock in sorted(set(locks)):
                await connection.execute("SELECT pg_advisory_xact_lock($1)", lock)
            yield _Runner(connection)

    async def close(self) -> None:
        await self._clicks.close()
        await self._reports.close()
