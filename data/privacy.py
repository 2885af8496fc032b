"""Everything that is stored about one player: to hand it over, and to remove it.

It follows from the tables, so that a new one cannot be forgotten. A row is a player's own if it belongs to one of their
games, or has their `user_id`. A row that players share names them in its table's `info["players"]`, as a mapping from
each column with an ID to the column with that player's name, or None. Erasing blanks those columns.
"""

from collections.abc import AsyncIterator, Sequence
from typing import Any

from sqlalchemy import BigInteger, Boolean, Column, Table, bindparam, delete, or_, select, update

from data.backends.session import Row, Session
from data.backends.statement import Statement
from data.tables import metadata
from data.tables.games import games
from data.times import moment

_PAGE = 200
_USER = bindparam("user_id", type_=BigInteger)
_TABLES = metadata.sorted_tables


def _game_column(table: Table) -> Column[int] | None:
    """The column that names the game which each row belongs to, and goes with."""
    if table is games:
        return games.c.id
    return next((key.parent for key in table.foreign_keys if key.references(games) and not key.parent.nullable), None)


def _player_columns(table: Table) -> list[Column[int]]:
    return [table.c[name] for name in ("user_id", *table.info.get("players", ())) if name in table.c]


_OWN_GAMES = Statement(select(games.c.id).where(games.c.user_id == _USER).order_by(games.c.ended_at))
_BY_GAME = {
    table: Statement(select(table).where(column.in_(bindparam("game_ids", expanding=True))))
    for table in _TABLES
    if (column := _game_column(table)) is not None
}
_BY_PLAYER = {
    table: Statement(select(table).where(or_(*(column == _USER for column in _player_columns(table)))))
    for table in _TABLES
    if _player_columns(table) and table not in _BY_GAME
}
ABOUT_A_PLAYER = [*_BY_GAME, *_BY_PLAYER]

# What a deletion keeps on purpose is no sign of data.
_ANY = [
    Statement(select(table.c.user_id).where(table.c.user_id == _USER).limit(1))
    for table in (games, *_BY_PLAYER)
    if "user_id" in table.c and table.name not in ("spent_attempts", "members")
]
_ERASURES = [
    *(Statement(delete(t).where(t.c.user_id == _USER)) for t in (*reversed(_BY_PLAYER), games) if "user_id" in t.c),
    *(
        Statement(update(table).where(table.c[column] == _USER).values(dict.fromkeys(filter(None, (column, name)))))
        for table in _TABLES
        for column, name in table.info.get("players", {}).items()
    ),
]


def _readable(table: Table, name: str, value: Any) -> Any:
    if value is None:
        return None
    if name.endswith("_at"):
        return moment(value).isoformat()
    if name == "id" or name.endswith("_id"):
        # Text, because JSON readers round numbers this large.
        return str(value)
    return bool(value) if isinstance(table.c[name].type, Boolean) else value


def readable(table_name: str, row: Row) -> dict[str, Any]:
    """A row with values that JSON can hold."""
    table = metadata.tables[table_name]
    return {name: _readable(table, name, value) for name, value in row._asdict().items()}


async def pages(session: Session, user_id: int) -> AsyncIterator[tuple[str, Sequence[Row]]]:
    """Every row about a player, a table's name and some of its rows at a time.

    Every table has a page, be it empty. Sealed deals are still in it.
    """
    game_ids = [row.id for row in await session.run(_OWN_GAMES, user_id=user_id)]
    for table, statement in _BY_GAME.items():
        for start in range(0, len(game_ids) or 1, _PAGE):
            yield table.name, await session.run(statement, game_ids=game_ids[start : start + _PAGE])
    for table, statement in _BY_PLAYER.items():
        rows = await session.run(statement, user_id=user_id)
        for start in range(0, len(rows) or 1, _PAGE):
            yield table.name, rows[start : start + _PAGE]


async def has_any(session: Session, user_id: int) -> bool:
    for statement in _ANY:
        if await session.first(statement, user_id=user_id):
            return True
    return False


async def erase(session: Session, user_id: int) -> None:
    for statement in _ERASURES:
        await session.run(statement, user_id=user_id)
