"""What the services need of a database, whichever kind it is."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Iterable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from contextvars import ContextVar
from typing import Any

from data.backends.reports import Reports
from data.backends.session import Row, Session
from data.backends.statement import Statement


class UnusableDatabase(Exception):
    """The database cannot be opened. The message is one line that tells the host what to do."""


class DatabaseFault(Exception):
    """A statement or a commit failed, on either kind of database. The message holds no stored value."""


class _Transaction(Session):
    def __init__(self, database: "Database", connection: Session) -> None:
        self.database: Database | None = database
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


def _refuse_inside_a_transaction(database: "Database") -> None:
    if (transaction := _TRANSACTION.get()) and transaction.database is database:
        raise RuntimeError("Inside a transaction, write through its own session. This would wait for it for ever.")


class _Writes(Session):
    def __init__(self, database: "Database", writer: Session) -> None:
        self._database = database
        self._writer = writer

    async def run(self, statement: Statement, /, **values: Any) -> Sequence[Row]:
        _refuse_inside_a_transaction(self._database)
        rows = await self._writer.run(statement, **values)
        if statement.wakes:
            self._database.wake(statement.wakes)
        return rows


class Database(ABC):
    reads: Session
    """Short reads, which never wait for a write or a report."""
    reports: Session
    """Reads that may go through much history, kept apart so that they hold up no click."""
    writes: Session
    """Writes that are whole in one statement. Each is durable when it returns, and may share its commit."""
    shared = False
    """Whether other processes may be writing to it."""

    def __init__(self, *, reads: Session, reports: Session, writes: Session) -> None:
        self.reads = reads
        self.reports = Reports(reports)
        self.writes = _Writes(self, writes)
        self.wake: Callable[[str], None] = lambda _: None
        """Called with each committed statement's `wakes`. The scheduler sets it."""

    @asynccontextmanager
    async def transaction(self, *locks: int) -> AsyncIterator[Session]:
        """All or nothing, and one at a time among transactions that share a lock, in any process.

        A lock is the ID of what is at stake, such as a player. `writes` or another transaction inside one raises.
        """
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

    @abstractmethod
    async def close(self) -> None: ...
