"""Stored puzzles. A player has one row: their level, their latest puzzle and their moves in it."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass

from sqlalchemy import bindparam, select, update

from data.backends.session import Session
from data.backends.statement import Statement, insertion
from data.tables.puzzles import puzzles
from engine import Board, Card, Cell, Pile

Cells = tuple[Cell, ...]


@dataclass(frozen=True, slots=True)
class Progress:
    level: int = 1
    """How many cards the player's next puzzle has."""
    best_level: int = 1
    run: int = 0
    """Puzzles solved in a row at this level, or missed in a row if negative."""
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
    solutions: tuple[Cells, ...]
    moves: Cells = ()
    missed: bool = False
    """Whether it has counted as a miss. After that, nothing in it counts."""
    guided: bool = False
    """Whether the player asked for the answer."""

    @property
    def solution(self) -> Cells | None:
        """The rest of a winning line from after the moves, or None if the last of them was a miss."""
        made = len(self.moves)
        return next((line[made:] for line in self.solutions if line[:made] == self.moves), None)

    @property
    def going(self) -> bool:
        return bool(self.solution)


_PLAYERS = puzzles.c.user_id == bindparam("player")
_CHANGING = ("level", "best_level", "run", "solved", "revision", "moves", "missed", "guided")

_GET = Statement(select(puzzles).where(_PLAYERS))
_PUT = insertion(puzzles, update=puzzles.columns.keys()[1:])
_SAVE = Statement(
    update(puzzles)
    .where(_PLAYERS, puzzles.c.puzzle_id == bindparam("puzzle"), puzzles.c.revision == bindparam("seen"))
    .values({name: bindparam(name) for name in _CHANGING})
    .returning(puzzles.c.user_id)
)


def _words(items: Iterable[object]) -> str:
    return " ".join(map(str, items))


def _cells(text: str) -> Cells:
    return tuple(map(Cell.parse, text.split()))


def _board(text: str) -> Board:
    """Read piles such as `B3:9S:1:up`: the cell, the top card, the height and the side."""
    piles = (word.split(":") for word in text.split())
    return Board({Cell.parse(at): Pile(Card.parse(top), int(height), side == "up") for at, top, height, side in piles})


def _changing(record: PuzzleRecord) -> dict[str, object]:
    state = {"revision": record.revision, "missed": record.missed, "guided": record.guided}
    return asdict(record.progress) | state | {"moves": _words(record.moves)}


async def get(session: Session, user_id: int) -> PuzzleRecord | None:
    row = await session.first(_GET, player=user_id)
    if row is None:
        return None
    return PuzzleRecord(
        user_id=user_id,
        progress=Progress(row.level, row.best_level, row.run, row.solved),
        id=row.puzzle_id,
        revision=row.revision,
        board=_board(row.board),
        cards=tuple(map(Card.parse, row.cards.split())),
        solutions=tuple(map(_cells, row.solutions.split(","))),
        moves=_cells(row.moves),
        missed=bool(row.missed),
        guided=bool(row.guided),
    )


async def progress(session: Session, user_id: int) -> Progress | None:
    """None for someone who has never opened a puzzle."""
    record = await get(session, user_id)
    return record.progress if record else None


async def put(session: Session, record: PuzzleRecord) -> None:
    """Store a new puzzle in place of the player's last."""
    piles = (f"{cell}:{top}:{height}:{'up' if up else 'down'}" for cell, (top, height, up) in record.board.items())
    await session.run(
        _PUT,
        user_id=record.user_id,
        puzzle_id=record.id,
        board=_words(piles),
        cards=_words(record.cards),
        solutions=",".join(map(_words, record.solutions)),
        **_changing(record),
    )


async def save(session: Session, record: PuzzleRecord) -> bool:
    """Store a puzzle's next revision, unless the puzzle changed since it was read."""
    seen = {"player": record.user_id, "puzzle": record.id, "seen": record.revision - 1}
    return bool(await session.run(_SAVE, **seen, **_changing(record)))
