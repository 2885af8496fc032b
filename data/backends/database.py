"""What the services need of a database, whichever kind it is."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Iterable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from contextvars import ContextVar
from typing import Any

from data.backends.reports import Reports
from data.backends.session import Row, Session
from data.backends.statement import Statement

EVERYTHING = -2
"""The lock of a transaction that runs alone. It is for rare work that may touch any row."""


class UnusableDatabase(Exception):
    """The database cannot be opened. The message is one line that tells the host what to do."""


class DamagedDatabase(UnusableDatabase):
    """The file is corrupt, or is no database at all."""


class DatabaseNotReady(UnusableDatabase):
    """The server is not there yet, or has no connection free. The same URL may work later."""


class DatabaseFault(Exception):
    """A statement or a commit failed, on either kind of database. The message holds no stored value."""


class _Transaction(Session):
    def __init__(self, database: "Database", connection: Session) -> None:
        self.database: Database | None = database
        """The database, or None once the transaction has ended. A task that was started inside may outlive it."""
        self._connection = connection
        self._noted: list[tuple[Statement, dict[str, Any]]] = []

    async def run(self, statement: Statement, /, **values: Any) -> Sequence[Row]:
        return await self._connection.run(statement, **values)

    async def run_many(self, statement: Statement, rows: Iterable[Mapping[str, Any]]) -> None:
        await self._connection.run_many(statement, rows)

    def at_commit(self, statement: Statement, /, **values: str | int | None) -> None:
        if self.database is None:
            raise RuntimeError("This transaction has ended.")
        self._noted.append((statement, values))

    async def run_noted(self) -> list[dict[str, Any]]:
        """Run the writes that `at_commit` noted, and return the values of each."""
        distinct = {(statement, *values.items()): (statement, values) for statement, values in self._noted}
        # The writes are sorted by repr, because None, numbers and text cannot be compared with each other.
        writes = sorted(distinct.values(), key=lambda write: [repr(value) for value in write[1].values()])
        for statement, values in writes:
            await self.run(statement, **values)
        return [values for _, values in writes]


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
        return await self._writer.run(statement, **values)


class Database(ABC):
    shared = True
    """Whether other processes may write to the database too."""

    def __init__(self, *, reads: Session, reports: Session, writes: Session) -> None:
        self.reads: Session = reads
        """The session for short reads, which never wait for a write or a report."""
        self.reports: Session = Reports(reports)
        """The session for reads that may go through much history. It is separate, so that they hold up no click."""
        self.writes: Session = _Writes(self, writes)
        """The session for writes of a single statement. Each is durable when it returns, and may share its commit."""
        self.on_commit: Callable[[Mapping[str, Any]], None] = lambda _: None
        """This is called after a commit, with the values of each write that `Session.at_commit` noted."""

    @asynccontextmanager
    async def transaction(self, *locks: int) -> AsyncIterator[Session]:
        """Open a transaction. Transactions that share a lock run one at a time, in whichever process they are.

        A lock is the ID of what is at stake, such as a player. Inside a transaction, using `writes` or opening
        another transaction raises an error.
        """
        _refuse_inside_a_transaction(self)
        async with self._transaction(locks) as connection:
            transaction = _Transaction(self, connection)
            _TRANSACTION.set(transaction)
            try:
                yield transaction
            finally:
                transaction.database = None
            noted = await transaction.run_noted()
        for values in noted:
            self.on_commit(values)

    @abstractmethod
    def _transaction(self, locks: Sequence[int]) -> AbstractAsyncContextManager[Session]: ...

    @abstractmethod
    async def close(self) -> None: ...
