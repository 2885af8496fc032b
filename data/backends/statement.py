"""SQLAlchemy Core statements, compiled once for each dialect and then run on the bare driver.

Going through SQLAlchemy's engine would cost a click five times as much CPU. The price is that SQLAlchemy converts no
values, so a column is an integer, a boolean, text, or a `Converted` type that is stored as one of these.
"""

from collections import namedtuple
from collections.abc import Callable, Iterable, Mapping, Sequence
from inspect import signature
from typing import Any, Generic, NamedTuple, cast

from sqlalchemy import BindParameter, Boolean, ClauseElement, ReturnsRows, Table, TypeDecorator, bindparam
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.engine import Dialect
from sqlalchemy.sql.compiler import SQLCompiler
from typing_extensions import TypeVar

Record = TypeVar("Record", default=Any)
Converter = Callable[[Any], Any]


class Converted(TypeDecorator[Any]):
    """A column type whose values a `Statement` converts on their way in and out.

    SQLAlchemy's own engine leaves them as they are stored, so copying a database cannot alter a value.
    """

    read: Converter
    write: Converter
    null: Any = None
    """The value that NULL is read as."""


def _writer(bind: BindParameter[Any]) -> Converter:
    write = cast(Converted, bind.type).write
    if bind.expanding:
        return lambda values: list(map(write, values))
    return lambda value: None if value is None else write(value)


def _row_reader(clause: ReturnsRows, into: Callable[..., Any] | None) -> Converter:
    """Make a function that turns a driver's row into a record by `into`, or else into a named tuple."""
    names = clause.exported_columns.keys()
    readers = [
        (index, column.type.read, column.type.null) if isinstance(column.type, Converted) else (index, bool, None)
        for index, column in enumerate(clause.exported_columns)
        if isinstance(column.type, Converted | Boolean)
    ]

    def convert(row: Iterable[Any]) -> list[Any]:
        values = list(row)
        for index, read, null in readers:
            values[index] = null if values[index] is None else read(values[index])
        return values

    if into is None:
        make: Converter = namedtuple("Row", names, rename=True)._make  # type: ignore[attr-defined]
        return (lambda row: make(convert(row))) if readers else make

    parameters = signature(into).parameters
    takes_all = any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters.values())
    wanted = [(name, index) for index, name in enumerate(names) if takes_all or name in parameters]

    def build(row: Iterable[Any]) -> Any:
        values = convert(row)
        return into(**{name: values[index] for name, index in wanted})

    return build


class _Compiled(NamedTuple):
    sql: SQLCompiler
    constants: dict[str, Any]
    """The values that the statement itself holds, as they are stored."""
    writers: dict[str, Converter]
    """The converters for those of the caller's values that need one."""


class Statement(Generic[Record]):
    """A query whose values are named `bindparam`s. A list goes in by `.in_(bindparam(name, expanding=True))`.

    `into` makes a record of each row, and is given the columns that it has parameters for. Without it, rows are
    named tuples. Label a computed column to give it a name.
    """

    def __init__(
        self,
        clause: ClauseElement | Callable[[Dialect], ClauseElement],
        *,
        into: Callable[..., Record] | None = None,
    ) -> None:
        self._clause = clause
        self._into = into
        self._row: Converter = tuple
        self._compiled: dict[str, _Compiled] = {}

    def _compile(self, dialect: Dialect) -> _Compiled:
        clause = self._clause if isinstance(self._clause, ClauseElement) else self._clause(dialect)
        compiled = cast(SQLCompiler, clause.compile(dialect=dialect))
        if isinstance(clause, ReturnsRows):
            self._row = _row_reader(clause, self._into)
        binds = compiled.bind_names.items()
        writers = {name: _writer(bind) for bind, name in binds if isinstance(bind.type, Converted)}
        constants = {name: bind.value for bind, name in binds if not bind.required}
        for name in constants.keys() & writers.keys():
            constants[name] = writers.pop(name)(constants[name])
        return _Compiled(compiled, constants, writers)

    def bind(self, dialect: Dialect, values: Mapping[str, Any]) -> tuple[str, list[Any]]:
        """The SQL and its positional arguments. Values that the statement does not name are ignored."""
        if dialect.name not in self._compiled:
            self._compiled[dialect.name] = self._compile(dialect)
        compiled, constants, writers = self._compiled[dialect.name]
        stored = {name: write(values[name]) for name, write in writers.items()} | constants
        if compiled.post_compile_params:
            # A list takes one placeholder for each item, so its SQL is finished for each call.
            given = {name: values[name] for name in compiled.bind_names.values() if name not in stored}
            expanded = compiled.construct_expanded_state(given | stored)
            return expanded.statement, list(expanded.positional_parameters)
        names = compiled.positiontup or ()
        return compiled.string, [stored[name] if name in stored else values[name] for name in names]

    def named(self, rows: Iterable[Iterable[Any]]) -> list[Record]:
        """A driver's rows for this statement, as records or named tuples."""
        return list(map(self._row, rows))


def values_of(record: Any) -> dict[str, Any]:
    """A dataclass's fields by name. Unlike `asdict`, it leaves the values as they are."""
    return {name: getattr(record, name) for name in record.__dataclass_fields__}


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
