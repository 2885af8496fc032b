"""Everything that is stored about one player: to hand it over, and to remove it.

What is stored follows from the schema, so that a new table cannot be forgotten.
A row is a player's own if it belongs to one of their games,
or has their `user_id`. A row that players share names them in its table's `info["players"]`, as a mapping from
each column with an ID to the column with that player's name, or None. Erasing blanks those columns.
A table with `info["outlives_deletion"]` keeps some rows on purpose, so whoever owns it removes the others.
"""

from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from datetime import UTC, datetime
from itertools import pairwise
from typing import Any

from sqlalchemy import (
    BigInteger,
    Column,
    Select,
    Table,
    Text,
    bindparam,
    delete,
    func,
    literal,
    or_,
    select,
    type_coerce,
    update,
)

from data.backends.session import Row, Session
from data.backends.statement import Statement
from data.columns import EPOCH, Moment, Parsed
from data.games import games
from data.schema import metadata

_PAGE = 500
_USER = bindparam("user_id", type_=BigInteger)
_TABLES = metadata.sorted_tables


def _game_column(table: Table) -> Column[int] | None:
    """The column with the ID of the game that owns each row, if the table's rows belong to games."""
    if table is games:
        return games.c.id
    return next((key.parent for key in table.foreign_keys if key.references(games) and not key.parent.nullable), None)


def _player_columns(table: Table) -> list[Column[int]]:
    return [table.c[name] for name in ("user_id", *table.info.get("players", ())) if name in table.c]


def _names_a_lock(column: Column[Any]) -> bool:
    """Whether a column holds the ID of something that players share, such as a server or a race."""
    refers_to_shared = any("players" in key.column.table.info for key in column.foreign_keys)
    return column.name == "server_id" or refers_to_shared or (column.name == "id" and "players" in column.table.info)


def _select(table: Table) -> Select[*tuple[Any, ...]]:
    """Select whole rows, with decks and moves left as the text that is stored."""
    return select(*(type_coerce(c, Text).label(c.name) if isinstance(c.type, Parsed) else c for c in table.c))


_NEVER = datetime(9999, 1, 1, tzinfo=UTC)
_END = func.coalesce(games.c.ended_at, literal(_NEVER, Moment))
"""Games are exported in the order of their ends, with those that are still going last."""
_ENDS = Statement(select(_END.label("end")).where(games.c.user_id == _USER).order_by(_END.desc()))
_BY_GAME = {
    table: Statement(
        _select(table)
        .where(column == games.c.id, games.c.user_id == _USER)
        .where(bindparam("after", type_=Moment) < _END, bindparam("until", type_=Moment) >= _END)
        .order_by(_END)
    )
    for table in _TABLES
    if (column := _game_column(table)) is not None
}
_BY_PLAYER = {
    table: Statement(_select(table).where(or_(*(column == _USER for column in _player_columns(table)))))
    for table in _TABLES
    if _player_columns(table) and table not in _BY_GAME
}
ABOUT_A_PLAYER = [*_BY_GAME, *_BY_PLAYER]

ERASED = [t for t in (*reversed(_BY_PLAYER), games) if "user_id" in t.c and not t.info.get("outlives_deletion")]
"""The tables from which a deletion removes the player's rows."""
_SHARED = [table.c[column] for table in _TABLES for column in table.info.get("players", ())]
_ANY = [
    Statement(select(column).where(column == _USER).limit(1))
    for column in (*(table.c.user_id for table in reversed(ERASED)), *_SHARED)
]
_LOCKS = [
    Statement(select(column).where(or_(*(player == _USER for player in _player_columns(table)))).distinct())
    for table in (games, *_BY_PLAYER)
    for column in table.c
    if _names_a_lock(column)
]
_ERASURES = [
    *(Statement(delete(table).where(table.c.user_id == _USER)) for table in ERASED),
    *(
        Statement(update(table).where(table.c[column] == _USER).values(dict.fromkeys(filter(None, (column, name)))))
        for table in _TABLES
        for column, name in table.info.get("players", {}).items()
    ),
]


def _as_text(column: Column[Any]) -> Callable[[Any], str] | None:
    """The function that writes a column's values, if they are exported as text."""
    if isinstance(column.type, Moment):
        return datetime.isoformat
    # IDs become text, because JSON readers round numbers this large.
    return str if column.name == "id" or column.name.endswith("_id") else None


def readable(table_name: str, rows: Sequence[Row], user_id: int) -> Iterator[dict[str, Any]]:
    """Rows with values that JSON can hold, and without the columns that are about another player.

    Those columns are the ones whose names start as that of the other player's ID does.
    """
    table = metadata.tables[table_name]
    names, players = table.c.keys(), [column.name for column in _player_columns(table)]
    writers = [(column.name, write) for column in table.c if (write := _as_text(column))]
    for row in rows:
        values = dict(zip(names, row, strict=True))
        others = tuple([name.removesuffix("id") for name in players if values[name] != user_id])
        for name, write in writers:
            if values[name] is not None:
                values[name] = write(values[name])
        yield {name: value for name, value in values.items() if not name.startswith(others)} if others else values


async def pages(session: Session, user_id: int) -> AsyncIterator[tuple[str, Sequence[Row]]]:
    """Every row about a player, a table's name and some of its rows at a time.

    Every table gives at least one page, which may be empty. The caller must remove sealed deals.
    """
    ends = [row.end for row in await session.run(_ENDS, user_id=user_id)]
    edges = [EPOCH, *reversed(ends[_PAGE::_PAGE]), _NEVER]
    for table, statement in _BY_GAME.items():
        for after, until in pairwise(edges):
            yield table.name, await session.run(statement, user_id=user_id, after=after, until=until)
    for table, statement in _BY_PLAYER.items():
        rows = await session.run(statement, user_id=user_id)
        for start in range(0, len(rows) or 1, _PAGE):
            yield table.name, rows[start : start + _PAGE]


async def has_any(session: Session, user_id: int) -> bool:
    for statement in _ANY:
        if await session.first(statement, user_id=user_id):
            return True
    return False


async def locks(session: Session, user_id: int) -> set[int]:
    """The IDs that a transaction locks to erase a player: their own, and that of each thing that they share."""
    found = {row[0] for statement in _LOCKS for row in await session.run(statement, user_id=user_id)}
    return {user_id, *filter(None, found)}


async def erase(session: Session, user_id: int) -> None:
    for statement in _ERASURES:
        await session.run(statement, user_id=user_id)
