"""SQLAlchemy Core statements, compiled once for each dialect and then run on the bare driver.

Going through SQLAlchemy's engine would cost a click five times as much CPU. The price is that no type is
converted on the way, so tables hold only integers, booleans and text.
"""

from collections import namedtuple
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, cast

from sqlalchemy import ClauseElement, ReturnsRows, Table, bindparam
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.engine import Dialect
from sqlalchemy.sql.compiler import SQLCompiler


class Statement:
    """A query whose values are named `bindparam`s."""

    def __init__(self, clause: ClauseElement | Callable[[Dialect], ClauseElement]) -> None:
        self._clause = clause
        self._row: Callable[[Iterable[Any]], Any] = tuple
        self._compiled: dict[str, tuple[str, Sequence[str], dict[str, Any]]] = {}

    def bind(self, dialect: Dialect, values: Mapping[str, Any]) -> tuple[str, list[Any]]:
        """The SQL and its positional arguments."""
        if dialect.name not in self._compiled:
            clause = self._clause if isinstance(self._clause, ClauseElement) else self._clause(dialect)
            compiled = cast(SQLCompiler, clause.compile(dialect=dialect))
            constants = {name: bind.value for bind, name in compiled.bind_names.items() if not bind.required}
            columns = clause.exported_columns.keys() if isinstance(clause, ReturnsRows) else ()
            self._row = namedtuple("Row", columns, rename=True)._make  # type: ignore[attr-defined]
            self._compiled[dialect.name] = (str(compiled), compiled.positiontup or (), constants)
        sql, names, constants = self._compiled[dialect.name]
        return sql, [constants[name] if name in constants else values[name] for name in names]

    def named(self, rows: Iterable[Iterable[Any]]) -> list[Any]:
        """A driver's rows for this statement, as named tuples. Label a computed column to give it a name."""
        return list(map(self._row, rows))


def insertion(table: Table, *columns: str, update: Sequence[str] | None = None) -> Statement:
    """Insert a row from values named after its columns, all of them by default.

    With `update`, a row that is already there gets those columns from the new one, and may get none.
    """

    def build(dialect: Dialect) -> ClauseElement:
        insert = for_dialect(dialect, table).values({name: bindparam(name) for name in columns or table.columns.keys()})
        if update is None:
            return insert
        if not update:
            return insert.on_conflict_do_nothing()
        changes = {name: insert.excluded[name] for name in update}
        return insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=changes)

    return Statement(build)


def for_dialect(dialect: Dialect, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An insert that can say what to do on a conflict."""
    return sqlite.insert(table) if dialect.name == "sqlite" else postgresql.insert(table)
