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
    """A query whose values are named `bindparam`s. A list goes in by `.in_(bindparam(name, expanding=True))`.

    `wakes` names the source of timers for which a write may bring work. It is woken once the write is committed.
    """

    def __init__(self, clause: ClauseElement | Callable[[Dialect], ClauseElement], *, wakes: str | None = None) -> None:
        self.wakes = wakes
        self._clause = clause
        self._row: Callable[[Iterable[Any]], Any] = tuple
        self._compiled: dict[str, tuple[SQLCompiler, dict[str, Any]]] = {}

    def _compile(self, dialect: Dialect) -> tuple[SQLCompiler, dict[str, Any]]:
        clause = self._clause if isinstance(self._clause, ClauseElement) else self._clause(dialect)
        compiled = cast(SQLCompiler, clause.compile(dialect=dialect))
        if isinstance(clause, ReturnsRows):
            self._row = namedtuple("Row", clause.exported_columns.keys(), rename=True)._make  # type: ignore[attr-defined]
        return compiled, {name: bind.value for bind, name in compiled.bind_names.items() if not bind.required}

    def bind(self, dialect: Dialect, values: Mapping[str, Any]) -> tuple[str, list[Any]]:
        """The SQL and its positional arguments."""
        if dialect.name not in self._compiled:
            self._compiled[dialect.name] = self._compile(dialect)
        compiled, constants = self._compiled[dialect.name]
        if compiled.post_compile_params:
            # A list takes one placeholder for each item, so its SQL is finished for each call.
            given = {name: values[name] for name in compiled.bind_names.values() if name not in constants}
            expanded = compiled.construct_expanded_state(given)
            return expanded.statement, list(expanded.positional_parameters)
        names = compiled.positiontup or ()
        return compiled.string, [constants[name] if name in constants else values[name] for name in names]

    def named(self, rows: Iterable[Iterable[Any]]) -> list[Any]:
        """A driver's rows for this statement, as named tuples. Label a computed column to give it a name."""
        return list(map(self._row, rows))


def insertion(table: Table, *columns: str, update: Sequence[str] | None = None, wakes: str | None = None) -> Statement:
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

    return Statement(build, wakes=wakes)


def for_dialect(dialect: Dialect, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An insert that can say what to do on a conflict."""
    return sqlite.insert(table) if dialect.name == "sqlite" else postgresql.insert(table)
