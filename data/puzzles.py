"""Stored puzzles. A player has one row: their level, their latest puzzle and their moves in it."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import Boolean, Column, Integer, Table, bindparam, select

from data.backends.session import Session
from data.backends.statement import Statement, insertion, values_of
from data.columns import ID, Cards, Cells, Parsed, metadata
from engine import Board, Card, Cell, Pile

Line = tuple[Cell, ...]


@dataclass(frozen=True, slots=True)
class Progress:
    level: int = 1
    """How many cards the player's next puzzle has."""
    best_level: int = 1
    run: int = 0
    """How many puzzles in a row the player has solved at this level. A negative number counts misses."""
    solved: int = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class PuzzleRecord:
    user_id: int
    progress: Progress
    id: int
    revision: int = 0
    board: Board
    """The piles before the first move."""
    cards: tuple[Card, ...]
    solutions: tuple[Line, ...]
    moves: Line = ()
    missed: bool = False
    """Whether the puzzle has been counted as a miss. Later moves in it do not change the player's progress."""
    guided: bool = False
    """Whether the player asked for the answer."""

    @property
    def solution(self) -> Line | None:
        """The moves that win from here, or None if the player's last move was a miss."""
        made = len(self.moves)
        return next((line[made:] for line in self.solutions if line[:made] == self.moves), None)

    @property
    def going(self) -> bool:
        return bool(self.solution)


def _read_board(text: str) -> Board:
    """Read piles such as `B3:9S:1:up`: the cell, the top card, the height and the side."""
    piles = (word.split(":") for word in text.split())
    return Board({Cell.parse(at): Pile(Card.parse(top), int(height), side == "up") for at, top, height, side in piles})


def _write_board(board: Board) -> str:
    return " ".join(f"{cell}:{top}:{height}:{'up' if up else 'down'}" for cell, (top, height, up) in board.items())


def _record(level: int, best_level: int, run: int, solved: int, puzzle_id: int, **rest: Any) -> PuzzleRecord:
    return PuzzleRecord(progress=Progress(level, best_level, run, solved), id=puzzle_id, **rest)


_Lines = Parsed(lambda text: tuple(map(Cells.read, text.split(","))), lambda lines: ",".join(map(Cells.write, lines)))

puzzles = Table(
    "puzzles",
    metadata,
    Column("user_id", ID, primary_key=True, autoincrement=False),
    Column("level", Integer, nullable=False),
    Column("best_level", Integer, nullable=False),
    Column("run", Integer, nullable=False),
    Column("solved", Integer, nullable=False),
    Column("puzzle_id", ID, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("board", Parsed(_read_board, _write_board), nullable=False),
    Column("cards", Cards, nullable=False),
    Column("solutions", _Lines, nullable=False),
    Column("moves", Cells, nullable=False),
    Column("missed", Boolean, nullable=False),
    Column("guided", Boolean, nullable=False),
)

_GET = Statement(select(puzzles).where(puzzles.c.user_id == bindparam("user_id")), into=_record)
_PUT = insertion(puzzles, update=puzzles.columns.keys()[1:])


async def get(session: Session, user_id: int) -> PuzzleRecord | None:
    return await session.first(_GET, user_id=user_id)


async def progress(session: Session, user_id: int) -> Progress | None:
    """A player's progress, or None if they have never opened a puzzle."""
    record = await get(session, user_id)
    return record.progress if record else None


async def put(session: Session, record: PuzzleRecord) -> None:
    """Store a puzzle, or its next revision, in place of the player's last."""
    await session.run(_PUT, puzzle_id=record.id, **values_of(record), **values_of(record.progress))
