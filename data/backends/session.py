"""The interface for running statements, on a connection, a pool or in a transaction."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from data.backends.statement import Record, Statement

Row = Any
"""A named tuple, with a field for each of its statement's columns."""


class Session(ABC):
    @abstractmethod
    async def run(self, statement: Statement[Record], /, **values: Any) -> Sequence[Record]: ...

    async def run_many(self, statement: Statement, rows: Iterable[Mapping[str, Any]]) -> None:
        """Run a write that returns nothing and takes no list, once for each set of values."""
        for values in rows:
            await self.run(statement, **values)

    async def first(self, statement: Statement[Record], /, **values: Any) -> Record | None:
        rows = await self.run(statement, **values)
        return rows[0] if rows else None

    async def value(self, statement: Statement, /, **values: Any) -> Any:
        """The first column of the first row, or None."""
        row = await self.first(statement, **values)
        return None if row is None else row[0]

    def at_commit(self, statement: Statement, /, **values: str | int | None) -> None:
        """In a transaction, note a write to be run last, just before the commit. A repeated write runs once.

        The writes run sorted by their values, in the order given. Give the row's key first: every transaction
        then takes those rows in the same order, and no two can deadlock on them.
        """
        raise RuntimeError("Only a transaction can note a write for its commit.")
