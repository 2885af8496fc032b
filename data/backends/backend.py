"""What SQLite and PostgreSQL share: waking the timers after a commit, and refusing a write that would hang."""

from abc import abstractmethod
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from contextvars import ContextVar
from typing import Any

from data.backends.database import Database
from data.backends.reports import Reports
from data.backends.session import Row, Session
from data.backends.statement import Statement


class _Transaction(Session):
    def __init__(self, database: "Backend", connection: Session) -> None:
        self.database: Backend | None = database
        """None once it has ended. A task that was started inside it may live on."""
        self.wakes: set[str] = set()
        self._connection = connection

    async def run(self, statement: Statement, /, **values: Any) -> Sequence[Row]:
        if statement.wakes:
            self.wakes.add(statement.wakes)
        return await self._connection.run(statement, **values)

    async def run_many(self, statement: Statement, rows: Iterable[Mapping[str, Any]]) -> None:
        if statement.wakes:
            self.wakes.add(statement.wakes)
        await self._connection.run_many(statement, rows)


_TRANSACTION: ContextVar[_Transaction | None] = ContextVar("transaction", default=None)


def _refuse_inside_a_transaction(database: "Backend") -> None:
    if (transaction := _TRANSACTION.get()) and transaction.database is database:
        raise RuntimeError("Inside a transaction, write through its own session. This would wait for it for ever.")


class _Writes(Session):
    def __init__(self, database: "Backend", writer: Session) -> None:
        self._database = database
        self._writer = writer

    async def run(self, statement: Statement, /, **values: Any) -> Sequence[Row]:
        _refuse_inside_a_transaction(self._database)
        rows = await self._writer.run(statement, **values)
        if statement.wakes:
            self._database.wake(statement.wakes)
        return rows


class Backend(Database):
    def __init__(self, *, reads: Session, reports: Session, writes: Session) -> None:
        self.reads = reads
        self.reports = Reports(reports)
        self.writes = _Writes(self, writes)
        self.wake = lambda _: None

    @asynccontextmanager
    async def transaction(self, *locks: int) -> AsyncIterator[Session]:
        _refuse_inside_a_transaction(self)
        async with self._transaction(locks) as connection:
            transaction = _Transaction(self, connection)
            _TRANSACTION.set(transaction)
            try:
                yield transaction
            finally:
                transaction.database = None
        for source in transaction.wakes:
            self.wake(source)

    @abstractmethod
    def _transaction(self, locks: Sequence[int]) -> AbstractAsyncContextManager[Session]: ...
