"""PostgreSQL, for several processes on one database."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any

from data.backends.database import EVERYTHING, Database
from data.backends.postgres_connection import CLICK_SECONDS
from data.backends.postgres_pool import Pool, Use
from data.backends.session import Row, Session
from data.backends.statement import Statement

REPORT_SECONDS = 60.0


class _Borrower(Session):
    """Borrows a connection for each statement."""

    def __init__(self, pool: Pool, use: Use, seconds: float) -> None:
        self._pool = pool
        self._use = use
        self._seconds = seconds

    async def run(self, statement: Statement, /, **values: Any) -> Sequence[Row]:
        async with self._pool.connection(self._use, self._seconds) as connection:
            return await connection.run_alone(statement, values, self._seconds)


class PostgresDatabase(Database):
    def __init__(self, target: str) -> None:
        self._pool = Pool(target)
        super().__init__(
            reads=_Borrower(self._pool, Use.READ, CLICK_SECONDS),
            reports=_Borrower(self._pool, Use.REPORT, REPORT_SECONDS),
            writes=_Borrower(self._pool, Use.WRITE, CLICK_SECONDS),
        )

    @asynccontextmanager
    async def _transaction(self, locks: Sequence[int]) -> AsyncIterator[Session]:
        # One order everywhere, so that two transactions never wait for each other.
        locking = "" if EVERYTHING in locks else f"SELECT pg_advisory_xact_lock_shared({EVERYTHING});"
        locking += "".join(f"SELECT pg_advisory_xact_lock({lock:d});" for lock in sorted(set(locks)))
        async with (
            self._pool.connection(Use.WRITE, CLICK_SECONDS) as connection,
            connection.transaction(CLICK_SECONDS, locking),
        ):
            yield connection

    async def close(self) -> None:
        await self._pool.close(CLICK_SECONDS)
