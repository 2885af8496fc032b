"""PostgreSQL through asyncpg, for several processes on one database."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager, suppress
from typing import Any

import asyncpg
from sqlalchemy.dialects.postgresql.asyncpg import PGDialect_asyncpg

from data.backends.database import Database, DatabaseFault
from data.backends.reports import REPORT_CONNECTIONS
from data.backends.session import Row, Session
from data.backends.statement import Statement
from data.backends.targets import explaining_errors
from data.backends.urls import read_url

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


class _PoolerConnection(asyncpg.Connection):  # type: ignore[misc]  # asyncpg has no types
    def _cancel_current_command(self, waiter: asyncio.Future[None], *_: object) -> None:
        """Hang up, and send no request to cancel: one that is broken off crashes PgBouncer 1.18."""
        waiter.set_result(None)
        asyncio.get_running_loop().call_soon(self.terminate)


_FOR_A_POOLER = {"statement_cache_size": 0, "connection_class": _PoolerConnection}


def _arguments(target: str) -> dict[str, Any]:
    url = read_url(target)
    return {"dsn": url.dsn, "timeout": url.connect_seconds, "ssl": url.system_roots or None}


async def connect(target: str) -> asyncpg.Connection:
    """One connection that works through a pooler too."""
    return await asyncpg.connect(**_arguments(target), **_FOR_A_POOLER)


async def _is_pooled(target: str) -> bool:
    """A pooler such as PgBouncer makes up the process ID that it greets a client with."""
    if read_url(target).pooled:
        return True
    probe = await connect(target)
    try:
        async with asyncio.timeout(CLICK_SECONDS), probe.transaction():
            return bool(await probe.fetchval("SELECT pg_backend_pid()") != probe.get_server_pid())
    finally:
        with suppress(*_DRIVER_ERRORS):
            await probe.close(timeout=CLICK_SECONDS)


class _Connection(Session):
    def __init__(self, raw: asyncpg.Connection) -> None:
        self._raw = raw

    async def run(self, statement: Statement, /, **values: Any) -> Sequence[Row]:
        sql, arguments = statement.bind(DIALECT, values)
        return statement.named(await self.fetch(sql, *arguments))

    async def run_many(self, statement: Statement, rows: Iterable[Mapping[str, Any]]) -> None:
        if bound := [statement.bind(DIALECT, values) for values in rows]:
            with self._as_faults():
                await self._raw.executemany(bound[0][0], [arguments for _, arguments in bound])

    async def fetch(self, sql: str, *arguments: object) -> Sequence[Row]:
        with self._as_faults():
            rows: Sequence[Row] = await self._raw.fetch(sql, *arguments)
        return rows

    async def script(self, sql: str) -> None:
        """Statements without values or rows, in one round trip."""
        with self._as_faults():
            await self._raw.execute(sql)

    @contextmanager
    def _as_faults(self) -> Iterator[None]:
        try:
            yield
        except _DRIVER_ERRORS as error:
            # A silent server may never answer, and after a failover only a new connection finds the primary.
            if isinstance(error, TimeoutError | asyncpg.ReadOnlySQLTransactionError):
                self.abandon()
            raise _fault(error) from None

    def abandon(self) -> None:
        """Hang up, which undoes any transaction. The pool makes a new connection when it needs one."""
        with suppress(asyncpg.InterfaceError):
            self._raw.terminate()


async def _leave_as_it_is(_: asyncpg.Connection) -> None:
    """Nothing here outlives a transaction, so asyncpg's reset would only double the round trips."""


def _limits(seconds: float) -> dict[str, str]:
    return {
        # The server gives up first, so that a write which the player was told had failed cannot land later.
        "statement_timeout": str(int(800 * seconds)),
        # A frozen process must not keep its players' locks from the others.
        "idle_in_transaction_session_timeout": "60s",
    }


class _Pool(Session):
    """Behind a pooler, only a transaction is sure to stay on one of the server's connections.

    So there each statement runs in one, which sets its own limits, and no prepared statement is kept.
    """

    def __init__(self, raw: asyncpg.Pool, seconds: float, pooled: bool) -> None:
        self._raw = raw
        self._seconds = seconds
        self._pooled = pooled
        # Named, because a statement must see what was committed while its transaction waited for a lock.
        self._begin = "BEGIN ISOLATION LEVEL READ COMMITTED"
        if pooled:
            self._begin += "".join(f"; SET LOCAL {name} = '{value}'" for name, value in _limits(seconds).items())

    @classmethod
    async def create(cls, target: str, size: int, seconds: float, pooled: bool) -> "_Pool":
        raw = await asyncpg.create_pool(
            **_arguments(target),
            **(_FOR_A_POOLER if pooled else {"server_settings": _limits(seconds)}),
            min_size=0,
            max_size=size,
            reset=_leave_as_it_is,
            command_timeout=seconds,
        )
        return cls(raw, seconds, pooled)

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

    @asynccontextmanager
    async def transaction(self, locks: Sequence[int] = ()) -> AsyncIterator[_Connection]:
        async with self.connection() as connection:
            try:
                await connection.script(self._begin)
                # One order everywhere, so that two transactions never wait for each other.
                for lock in sorted(set(locks)):
                    await connection.fetch("SELECT pg_advisory_xact_lock($1)", lock)
                yield connection
                await connection.script("COMMIT")
            except Exception:
                with suppress(DatabaseFault):
                    await connection.script("ROLLBACK")
                raise
            except BaseException:
                connection.abandon()
                raise

    async def run(self, statement: Statement, /, **values: Any) -> Sequence[Row]:
        async with self.transaction() if self._pooled else self.connection() as connection:
            return await connection.run(statement, **values)

    async def close(self) -> None:
        # When cancelled, asyncpg cuts the connections off.
        with suppress(*_DRIVER_ERRORS):
            await asyncio.wait_for(self._raw.close(), CLICK_SECONDS)


class PostgresDatabase(Database):
    def __init__(self, clicks: _Pool, reports: _Pool) -> None:
        super().__init__(reads=clicks, reports=reports, writes=clicks)
        self._clicks = clicks
        self._reports = reports

    @classmethod
    async def open(cls, target: str) -> "PostgresDatabase":
        with explaining_errors(target):
            pooled = await _is_pooled(target)
        return cls(
            await _Pool.create(target, CLICK_CONNECTIONS, CLICK_SECONDS, pooled),
            await _Pool.create(target, REPORT_CONNECTIONS, REPORT_SECONDS, pooled),
        )

    def _transaction(self, locks: Sequence[int]) -> AbstractAsyncContextManager[Session]:
        return self._clicks.transaction(locks)

    async def close(self) -> None:
        await self._clicks.close()
        await self._reports.close()
