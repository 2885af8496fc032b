"""What the services need of a database, whichever kind it is."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager
from typing import Any

from data.backends.statement import Statement

Row = Any
"""A named tuple, with a field for each of its statement's columns."""


class UnusableDatabase(Exception):
    """The database cannot be opened. The message is one line that tells the host what to do."""


class DatabaseFault(Exception):
    """A statement or a commit failed, on either kind of database. The message holds no stored value."""


class Session(ABC):
    """Somewhere to run statements."""

    @abstractmethod
    async def run(self, statement: Statement, /, **values: Any) -> Sequence[Row]: ...

    async def first(self, statement: Statement, /, **values: Any) -> Row | None:
        rows = await self.run(statement, **values)
        return rows[0] if rows else None

    async def value(self, statement: Statement, /, **values: Any) -> Any:
        """The first column of the first row, or None."""
        row = await self.first(statement, **values)
        return None if row is None else row[0]


class Database(ABC):
    reads: Session
    """Short reads, which never wait for a write or a report."""
    reports: Session
    """Reads that may go through much history, kept apart so that they hold up no click."""
    writes: Session
    """Writes that are whole in one statement. Each is durable when it returns, and may share its commit."""

    @abstractmethod
    def transaction(self, *locks: int) -> AbstractAsyncContextManager[Session]:
        """All or nothing, and one at a time among transactions that share a lock, in any process.

        A lock is the ID of what is at stake, such as a player. Do not use `writes` or open another
        transaction inside one.
        """

    @abstractmethod
    async def close(self) -> None: ...
