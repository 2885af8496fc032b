"""What tables are made with: the shared metadata, and the column types that convert their own values.

In every table, a day is a daily's number, and `venue_id` is the ID of a venue: a server, a group DM or a DM.
"""

from collections.abc import Callable, Iterable
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from typing import Any

from sqlalchemy import BigInteger, Column, ForeignKey, Index, Integer, MetaData, Text, text

from data.backends.statement import Converted
from engine import Card, Cell

metadata = MetaData()
"""The metadata holds the tables of the modules that have been imported. `data.schema` has all of them."""

# SQLite's INTEGER has 64 bits too, and only that spelling makes a primary key the row's own address.
ID = BigInteger().with_variant(Integer(), "sqlite")

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)


class Moment(Converted):
    """A `datetime`, stored as milliseconds since 1970, UTC."""

    impl = BigInteger
    cache_ok = True

    @staticmethod
    def read(stored: int) -> datetime:
        return EPOCH + stored * _MILLISECOND

    @staticmethod
    def write(value: datetime) -> int:
        return (value - EPOCH) // _MILLISECOND


class Parsed(Converted):
    """A value that is stored as text."""

    impl = Text
    cache_ok = True

    def __init__(self, read: Callable[[str], Any], write: Callable[[Any], str] = str) -> None:
        super().__init__()
        self.read, self.write = read, write


class Choice(Parsed):
    """A member of an enum, stored as its value."""

    cache_ok = True

    def __init__(self, choices: type[StrEnum]) -> None:
        super().__init__(choices)


def _join(items: Iterable[object]) -> str:
    return " ".join(map(str, items))


class Items(Parsed):
    """A tuple, stored with spaces between its items. NULL is read as an empty tuple."""

    cache_ok = True
    null = ()

    def __init__(self, parse: Callable[[str], Any]) -> None:
        super().__init__(lambda stored: tuple(map(parse, stored.split())), _join)


Cards = Items(Card.parse)
Cells = Items(Cell.parse)


def game_key() -> Column[int]:
    """The primary key of a table with at most one row for each game. The row is deleted with its game."""
    return Column("game_id", ID, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True, autoincrement=False)


def partial_index(name: str, *columns: str, where: str, unique: bool = False) -> Index:
    return Index(name, *columns, unique=unique, sqlite_where=text(where), postgresql_where=text(where))
