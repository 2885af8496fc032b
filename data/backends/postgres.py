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
_MOST_LOCKS = 1000
"""The server has room for a few thousand locks in all, so a transaction that needs more takes `EVERYTHING`."""
# Whoever waits for a lock holds up all who come after. So this waits only for a moment, then steps aside and tries
# again. Otherwise one hung transaction would stop those of every process.
_LOCK_EVERYTHING = f"""
    SET LOCAL lock_timeout = 50;
    DO $$ BEGIN LOOP
        BEGIN PERFORM pg_advisory_xact_lock({EVERYTHING}); EXIT;
        EXCEPTION WHEN lock_not_available THEN PERFORM pg_sleep(0.25); END;
    END LOOP; END $$;
    SET LOCAL lock_timeout TO DEFAULT;"""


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
    def __init__(self, target: str, own_format: str) -> None:
        self._pool = Pool(target)
        # In a rolling deployment the old copy runs on after the migration, and would write by the old format's rules.
        self._require_own_format = f"""
            DO $$ BEGIN IF (SELECT version_num FROM alembic_version) != '{own_format}' THEN
                RAISE 'Another version of the bot has changed the format of the database. Stop this copy.';
            END IF; END $$;"""
        super().__init__(
            reads=_Borrower(self._pool, Use.READ, CLICK_SECONDS),
            reports=_Borrower(self._pool, Use.REPORT, REPORT_SECONDS),
            writes=_Borrower(self._pool, Use.WRITE, CLICK_SECONDS),
        )

    @asynccontextmanager
    async def _transaction(self, locks: Sequence[int]) -> AsyncIterator[Session]:
        if EVERYTHING in locks or len(locks) > _MOST_LOCKS:
            locking = _LOCK_EVERYTHING
        else:
            # Locks are always taken in the same order, so that two transactions cannot deadlock.
            locking = f"SELECT pg_advisory_xact_lock_shared({EVERYTHING});"
            locking += "".join(f"SELECT pg_advisory_xact_lock({lock:d});" for lock in sorted(set(locks)))
        async with (
            self._pool.connection(Use.WRITE, CLICK_SECONDS) as connection,
            connection.transaction(CLICK_SECONDS, locking + self._require_own_format),
        ):
            yield connection

    async def close(self) -> None:
        await self._pool.close(CLICK_SECONDS)
