"""One connection to PostgreSQL through psycopg, directly or through a pooler such as PgBouncer."""

import asyncio
import os
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any, Self

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from psycopg.rows import TupleRow
from psycopg.sql import quote
from sqlalchemy.dialects.postgresql.psycopg import PGDialect_psycopg

from data.backends.database import DatabaseFault
from data.backends.session import Row, Session
from data.backends.statement import Statement
from data.backends.urls import read_url

DIALECT = PGDialect_psycopg(paramstyle="numeric_dollar")  # type: ignore[no-untyped-call]
CONNECT_SECONDS = 10
CLICK_SECONDS = 10.0
PING_SECONDS = 2.0

DRIVER_ERRORS = (psycopg.Error, OSError, ValueError)


def fault(error: Exception) -> DatabaseFault:
    # A complaint about a value quotes it, and the lines after the first quote the row. Either may be a deal.
    about_a_value = isinstance(error, psycopg.DataError | UnicodeError)
    message = "a value does not fit" if about_a_value else str(error).partition("\n")[0]
    return DatabaseFault(f"{type(error).__name__}: {message or 'no answer in time'}")


class DriverConnection(psycopg.AsyncConnection[TupleRow]):
    pooled = False
    schema: str | None = None

    @classmethod
    async def open(cls, target: str) -> Self:
        """Connect, and make sure that a server answers: a pooler greets its clients even when it has none."""
        url = read_url(target)
        options = conninfo_to_dict(url.for_libpq, client_encoding="utf8", fallback_application_name="foursquare")
        options.setdefault("connect_timeout", os.environ.get("PGCONNECT_TIMEOUT", CONNECT_SECONDS))
        if "," in str(options.get("host")):
            options.setdefault("target_session_attrs", "read-write")
        self = await cls.connect(make_conninfo("", **options), autocommit=True, prepare_threshold=None)
        try:
            async with asyncio.timeout(CONNECT_SECONDS):
                answer = await (await self.execute("SELECT pg_backend_pid()")).fetchone()
        except BaseException:
            await self.close()
            raise
        # A pooler makes up the process ID that it greets a client with.
        self.pooled = url.pooled or answer != (self.info.backend_pid,)
        self.schema = url.schema
        return self

    def choose_schema(self, *, local: bool) -> str:
        """The SQL that selects the URL's schema, for one transaction or for the session. It may be empty."""
        return f"SELECT set_config('search_path', {quote(self.schema)}, {local});" if self.schema else ""

    async def cancel_safe(self, *, timeout: float = 0) -> None:
        """psycopg calls this when a task is cancelled in mid-statement. Hang up, and send no request to cancel.

        A silent server would not answer that request, and one that is broken off crashes PgBouncer 1.18.
        """
        await self.close()


class Connection(Session):
    """Behind a pooler, only a transaction is sure to stay on one of the server's connections.

    So there each statement runs in a transaction, which makes its own settings, and no prepared statement is kept.
    """

    def __init__(self, raw: DriverConnection) -> None:
        self._raw = raw
        self._seconds = CLICK_SECONDS

    @classmethod
    async def open(cls, target: str) -> "Connection":
        try:
            self = cls(await DriverConnection.open(target))
        except DRIVER_ERRORS as error:
            raise fault(error) from None
        if not self._raw.pooled:
            self._raw.prepare_threshold = 1
            try:
                await self._script(self._settings(local=False))
            except BaseException:
                self.close()
                raise
        return self

    @property
    def closed(self) -> bool:
        return self._raw.closed

    def close(self) -> None:
        """Hang up, which undoes any transaction."""
        self._raw.pgconn.finish()

    async def check(self, *, ping: bool) -> None:
        """Close this idle connection if the server has dropped it. Only `ping` can detect a silent drop."""
        try:
            # The first read takes the server's last message, and the second finds the end of the stream.
            self._raw.pgconn.consume_input()
            self._raw.pgconn.consume_input()
            if ping:
                async with asyncio.timeout(PING_SECONDS):
                    await self._script("SELECT")
        except (*DRIVER_ERRORS, DatabaseFault):
            self.close()

    async def run(self, statement: Statement, /, **values: Any) -> Sequence[Row]:
        sql, arguments = statement.bind(DIALECT, values)
        async with self._cursor() as cursor:
            await cursor.execute(sql, arguments)
            rows = [] if cursor.rownumber is None else await cursor.fetchall()
        return statement.named(rows)

    async def run_many(self, statement: Statement, rows: Iterable[Mapping[str, Any]]) -> None:
        if bound := [statement.bind(DIALECT, values) for values in rows]:
            async with self._cursor() as cursor:
                await cursor.executemany(bound[0][0], [arguments for _, arguments in bound])

    async def run_alone(self, statement: Statement, values: Mapping[str, Any], seconds: float) -> Sequence[Row]:
        """Run a statement that is part of no transaction."""
        if not self._raw.pooled and seconds == CLICK_SECONDS:
            return await self.run(statement, **values)
        async with self.transaction(seconds):
            return await self.run(statement, **values)

    @asynccontextmanager
    async def transaction(self, seconds: float, locking: str = "") -> AsyncIterator[None]:
        """Open a transaction in which each statement may take `seconds`. `locking` is the SQL for its locks."""
        self._seconds = seconds
        # The level is named, because a statement must see what was committed while its transaction waited for a lock.
        begin = "BEGIN ISOLATION LEVEL READ COMMITTED;"
        if self._raw.pooled or seconds != CLICK_SECONDS:
            begin += self._settings(local=True)
        try:
            await self._script(begin + locking)
            yield
            await self._script("COMMIT")
        except Exception:
            with suppress(DatabaseFault):
                await self._script("ROLLBACK")
            raise
        except BaseException:
            self.close()
            raise
        finally:
            self._seconds = CLICK_SECONDS

    def _settings(self, *, local: bool) -> str:
        scope = "LOCAL" if local else "SESSION"
        return (
            # The server gives up first, so that a write which the player was told had failed cannot land later.
            f"SET {scope} statement_timeout = {int(800 * self._seconds)};"
            # A frozen process must not keep its players' locks from the others.
            f"SET {scope} idle_in_transaction_session_timeout = '60s';{self._raw.choose_schema(local=local)}"
        )

    async def _script(self, sql: str) -> None:
        """Run statements that take no values, in one round trip."""
        async with self._cursor() as cursor:
            await cursor.execute(sql, prepare=False)

    @asynccontextmanager
    async def _cursor(self) -> AsyncIterator[psycopg.AsyncRawCursor[TupleRow]]:
        try:
            async with asyncio.timeout(self._seconds):
                yield psycopg.AsyncRawCursor(self._raw)
        except DRIVER_ERRORS as error:
            # A silent server may never answer, and after a failover only a new connection finds the primary.
            if isinstance(error, TimeoutError | psycopg.errors.ReadOnlySqlTransaction):
                self.close()
            raise fault(error) from None
