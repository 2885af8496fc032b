"""A second copy of the rules, for thousands of positions at once. A property test checks it against `engine`.

Piles never span more than four rows or columns, so a cell's row and column modulo four name one of 16 *slots*, and
two piles share a line exactly when their slots do. Only where a card may go needs the real table, which is kept as
bit sets with one *square*, `8 * row + column`, for each cell. Every array has the positions along its last axis, so
that NumPy's inner loops are long.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine import CARDS, CELLS, CENTRE, GRID, MAX_DOWN, MAX_HEIGHT, RANKS, Cell, Game

Small = NDArray[np.int8]
Flags = NDArray[np.bool_]
Indexes = NDArray[np.intp]
Floats = NDArray[np.float32]

SLOTS = GRID * GRID
RANK_COLUMN = np.array(RANKS, np.int8)[:, None]


def square_of(cell: Cell) -> int:
    return 8 * cell.row + cell.column


def cell_of(square: int) -> Cell:
    return Cell(*divmod(int(square), 8))


def _slot_of(cell: Cell) -> int:
    return GRID * (cell.row % GRID) + cell.column % GRID


def _bits(cells: Iterable[Cell]) -> int:
    return sum(1 << square_of(cell) for cell in cells)


_TABLE = [cell_of(square) for square in range(64)]
_SLOT = np.array([_slot_of(cell) for cell in _TABLE], np.int8)
_ITSELF = np.array([_bits([cell]) for cell in _TABLE], np.uint64)
_TOUCHED = np.array(
    [_bits(o for o in CELLS if abs(o.row - cell.row) + abs(o.column - cell.column) <= 1) for cell in _TABLE], np.uint64
)
_IN_REACH = np.array(
    [_bits(o for o in CELLS if max(abs(o.row - cell.row), abs(o.column - cell.column)) < GRID) for cell in _TABLE],
    np.uint64,
)
_SLOT_COLUMN = np.arange(SLOTS, dtype=np.int8)[:, None]
_FOLDED_BIT = np.array([[8 * (slot // GRID) + slot % GRID] for slot in range(SLOTS)], np.uint32)


def ones(flags: Flags) -> Small:
    """Flags as 0 and 1, without the cost of a cast."""
    return flags.view(np.int8)


def total(values: Small) -> Small:
    """A sum that stays in bytes, which is several times faster than NumPy's widening one."""
    return np.asarray(np.add.reduce(values, axis=0, dtype=np.int8))


class Moves(NamedTuple):
    """Safe placements, grouped by the index of the position that each is made in, and in reading order."""

    origin: Indexes
    square: Indexes
    after: "Positions"


@dataclass(frozen=True, slots=True)
class Positions:
    """Positions between a placement and the next draw. They hold nothing of the stock's order."""

    tops: Small
    """The top rank of each slot. It is negative if the pile is face down, and 0 if the slot is empty."""
    heights: Small
    left: Small
    """How many cards of each rank are not on the table."""
    touched: NDArray[np.uint64]
    """The squares on or beside a pile."""
    room: NDArray[np.uint64]
    """The squares that fit in the grid and hold no full pile."""

    @classmethod
    def of(cls, game: Game) -> "Positions":
        """The game's table, as if the card in hand were still in the stock."""
        tops, heights = np.zeros((2, SLOTS, 1), np.int8)
        for cell, pile in game.board.items():
            tops[_slot_of(cell)] = pile.top.rank if pile.face_up else -pile.top.rank
            heights[_slot_of(cell)] = pile.height
        left = np.array([[count] for count in game.ranks_left().values()], np.int8)
        for card in game.drawn[game.placed :]:
            left[card.rank - 1] += 1
        squares = [square_of(cell) for cell in game.board]
        full = np.uint64(_bits(cell for cell, pile in game.board.items() if pile.height >= MAX_HEIGHT))
        touched = np.bitwise_or.reduce(_TOUCHED[squares], keepdims=True)
        return cls(tops, heights, left, touched, np.bitwise_and.reduce(_IN_REACH[squares], keepdims=True) & ~full)

    @classmethod
    def openings(cls, ranks: Small) -> "Positions":
        """New games whose first cards have these ranks."""
        count = len(ranks)
        tops, heights = np.zeros((2, SLOTS, count), np.int8)
        left = np.full((len(RANKS), count), len(CARDS) // len(RANKS), np.int8)
        bare = cls(tops, heights, left, np.zeros(count, np.uint64), ~np.zeros(count, np.uint64))
        return bare.place(ranks, np.full(count, square_of(CENTRE)))

    @classmethod
    def join(cls, parts: Sequence["Positions"]) -> "Positions":
        return cls(*(np.concatenate([getattr(part, name) for part in parts], axis=-1) for name in cls.__slots__))

    def __len__(self) -> int:
        return len(self.room)

    def take(self, indexes: Indexes) -> "Positions":
        return Positions(*(getattr(self, name).take(indexes, axis=-1) for name in self.__slots__))

    def part(self, start: int, stop: int) -> "Positions":
        return Positions(*(np.ascontiguousarray(getattr(self, name)[..., start:stop]) for name in self.__slots__))

    @property
    def stock(self) -> Small:
        return total(self.left)

    @property
    def down(self) -> Small:
        return total(ones(self.tops < 0))

    @property
    def won(self) -> Flags:
        return np.asarray(self.tops.min(axis=0) > 0)

    @property
    def ceiling(self) -> Small:
        """An upper limit on each position's score. It is negative if too few cards are left to win."""
        return self.stock - np.maximum(total(ones(self.tops == 0)), ones(~self.won))

    @property
    def undecided(self) -> Flags:
        """Whether each position is not yet won, and has cards enough to win."""
        return ~self.won & (self.ceiling >= 0)

    @property
    def open_slots(self) -> Flags:
        """Whether a card may go on each slot."""
        squares = self.touched & self.room
        rows_folded = (squares | squares >> np.uint64(32)).astype(np.uint32)
        return np.asarray((rows_folded | rows_folded >> np.uint32(GRID)) & np.uint32(1) << _FOLDED_BIT != 0)

    def place(self, ranks: Small, squares: Indexes) -> "Positions":
        """Each position after its own card goes on its own square, which must be legal."""
        slots = _SLOT[squares]
        here = slots == _SLOT_COLUMN
        others = self.tops * ones(~here)
        no_lower, no_higher = others >= ranks, (others <= ranks) & (others > 0)
        flipped = np.zeros_like(here)
        for line in (slots >> 2 == _SLOT_COLUMN >> 2, slots & 3 == _SLOT_COLUMN & 3):
            flipped |= line & ~((no_lower & line).any(axis=0) & (no_higher & line).any(axis=0))
        heights = self.heights + ones(here)
        filled = total(heights * ones(here)) >= MAX_HEIGHT
        return Positions(
            others - 2 * others * ones(flipped) + ranks * ones(here),
            heights,
            self.left - ones(ranks == RANK_COLUMN),
            self.touched | _TOUCHED[squares],
            self.room & _IN_REACH[squares] & ~(_ITSELF[squares] * filled),
        )

    def moves(self, ranks: Small) -> Moves:
        """Every placement of each position's card that leaves at most four piles down."""
        legal = (self.touched & self.room).astype("<u8").view(np.uint8)
        found = np.flatnonzero(np.unpackbits(legal, bitorder="little").view(np.bool_))
        origin, square = found >> 6, found & 63
        after = self.take(origin).place(ranks[origin], square)
        safe = np.flatnonzero(after.down <= MAX_DOWN)
        return Moves(origin[safe], square[safe], after.take(safe))
