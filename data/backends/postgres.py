"""PostgreSQL through asyncpg, for several processes on one database."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any

import asyncpg
from sqlalchemy.dialects.postgresql.asyncpg import PGDialect_asyncpg

from data.backends.database import Database, DatabaseFault
from data.backends.reports import REPORT_CONNECTIONS
from data.backends.session import Row, Session
from data.backends.statement import Statement
from data.backends.targets import CONNECT_SECONDS

DIALECT = PGDialect_asyncpg()  # type: ignore[no-untyped-call]
CLICK_CONNECTIONS = 8
CLICK_SECONDS = 10.0
REPORT_SECONDS = 60.0

_DRIVER_ERRORS = (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError)


def _fault(error: Exception) -> DatabaseFault:
    # The lines after the first quote the row, and a complaint of asyncpg's own quotes the value: either may be a deal.
    message = str(error).partition("\n")[0]
    if isinstance(error, asyncpg.DataError):
        message = message.partition(":")[0]
    return DatabaseFault(f"{type(error).__name__}: {message or 'no answer in time'}")


class _Connection(Session):
    def __init__(self, raw: asyncpg.Connection) -> None:
        self._raw = raw

    async def run(self, statement: Statement, /, **values: Any) -> Sequence[Row]:
        sql, arguments = statement.bind(DIALECT, values)
        return statement.named(await self.fetch(sql, *arguments))

    async def fetch(self, sql: str, *arguments: object) -> Sequence[Row]:
        try:
            rows: Sequence[Row] = await self._raw.fetch(sql, *arguments)
        except _DRIVER_ERRORS as error:
            # A silent server may never answer, and after a failover only a new connection finds the primary.
            if isinstance(error, TimeoutError | asyncpg.ReadOnlySQLTransactionError):
                self.abandon()
            raise _fault(error) from None
        return rows

    def abandon(self) -> None:
        """Hang up, which undoes any transaction. The pool makes a new connection when it needs one."""
        with suppress(asyncpg.InterfaceError):
            self._raw.terminate()


async def _leave_as_it_is(_: asyncpg.Connection) -> None:
    """Nothing here outlives a transaction, so asyncpg's reset would only double the round trips."""


class _Pool(Session):
    def __init__(self, raw: asyncpg.Pool, seconds: float) -> None:
        self._raw = raw
        self._seconds = seconds

    @classmethod
    async def create(cls, target: str, size: int, seconds: float) -> "_Pool":
        raw = await asyncpg.create_pool(
            target,
            min_size=0,
            max_size=size,
            reset=_leave_as_it_is,
            timeout=CONNECT_SECONDS,
            command_timeout=seconds,
            server_settings={
                "application_name": "foursquare",
                # The server gives up first, so that a write which the player was told had failed cannot land later.
                "statement_timeout": str(int(800 * seconds)),
                # A frozen process must not keep its players' locks from the others.
                "idle_in_transaction_session_timeout": "60s",
            },
        )
        return cls(raw, seconds)

    @asynccontextmanager
    async def connection(self) -> AsyncIterator[_Connection]:
        try:
            raw = await self._raw.acquire(timeout=self._seconds)
        except _DRIVER_ERRORS as error:
            raise _fault(error) from None
        try:
            yield _Connection(raw)
        finally:
            # A connection that fails here is thrown away by the pool, and what was committed stands.
            with suppress(*_DRIVER_ERRORS):
                await self._raw.release(raw)

    async def run(self, statement: Statement, /, **values: Any) -> Sequence[Row]:
        async with self.connection() as connection:
            return await connection.run(statement, **values)

    async def close(self) -> None:
        # When cancelled, asyncpg cuts the connections off.
        with suppress(*_DRIVER_ERRORS):
            await asyncio.wait_for(self._raw.close(), CLICK_SECONDS)


class PostgresDatabase(Database):
    shared = True

    def __init__(self, clicks: _Pool, reports: _Pool) -> None:
        super().__init__(reads=clicks, reports=reports, writes=clicks)
        self._clicks = clicks
        self._reports = reports

    @classmethod
    async def open(cls, target: str) -> "PostgresDatabase":
        return cls(
            await _Pool.create(target, CLICK_CONNECTIONS, CLICK_SECONDS),
            await _Pool.create(target, REPORT_CONNECTIONS, REPORT_SECONDS),
        )

    @asynccontextmanager
    async def _transaction(self, locks: Sequence[int]) -> AsyncIterator[Session]:
        async with self._clicks.connection() as connection:
            try:
                # Named, because a statement must see what was committed while its transaction waited for a lock.
                await connection.fetch("BEGIN ISOLATION LEVEL READ COMMITTED")
                # One order everywhere, so that two transactions never wait for each other.
                for lock in sorted(set(locks)):
                    await connection.fetch("SELECT pg_advisory_xact_lock($1)", lock)
                yield connection
                await connection.fetch("COMMIT")
            except Exception:
                with suppress(DatabaseFault):
                    await connection.fetch("ROLLBACK")
                raise
            except BaseException:
                connection.abandon()
                raise

    async def close(self) -> None:
        await self._clicks.close()
        await self._reports.close()
