"""The piles on the table: where a card may go, and what it flips."""

from collections.abc import Collection, Iterator, Mapping
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from engine.cards import Card
from engine.cells import CELLS, NEIGHBOURS, Cell

GRID = 4
MAX_HEIGHT = 4
MAX_DOWN = 4


class Pile(NamedTuple):
    """The cards on one cell. Only the top card counts, and the covered ones add to the pile's height."""

    top: Card
    height: int
    face_up: bool


class Rule(StrEnum):
    """What can forbid a placement."""

    GAME_OVER = "game_over"
    TOUCHES_NO_PILE = "touches_no_pile"
    OUTSIDE_GRID = "outside_grid"
    PILE_FULL = "pile_full"


class IllegalPlacement(ValueError):
    """A rule forbids the placement; `rule` says which."""

    def __init__(self, cell: Cell, rule: Rule) -> None:
        super().__init__(cell, rule)
        self.cell = cell
        self.rule = rule

    def __str__(self) -> str:
        name = str(self.cell) if self.cell in NEIGHBOURS else repr(self.cell)
        return {
            Rule.GAME_OVER: f"No card can go on {name}: the game is over.",
            Rule.TOUCHES_NO_PILE: f"{name} touches no pile along an edge.",
            Rule.OUTSIDE_GRID: f"With {name} the piles would not fit in four rows and four columns.",
            Rule.PILE_FULL: f"The pile on {name} is full: it has four cards.",
        }[self.rule]


class Standing(StrEnum):
    """How a placed card compares with the face-up tops of the other piles in one line."""

    HIGHEST = "highest"
    LOWEST = "lowest"
    UNRIVALLED = "unrivalled"
    EQUAL = "equal"
    BETWEEN = "between"


_FLIPPING = frozenset({Standing.HIGHEST, Standing.LOWEST, Standing.UNRIVALLED})


def standing(rank: int, rivals: Collection[int]) -> Standing:
    if not rivals:
        return Standing.UNRIVALLED
    if rank > max(rivals):
        return Standing.HIGHEST
    if rank < min(rivals):
        return Standing.LOWEST
    return Standing.EQUAL if rank in rivals else Standing.BETWEEN


class Line(NamedTuple):
    """What a placement does to its row or its column, and why."""

    standing: Standing
    flipped: tuple[Cell, ...]


class Placement(NamedTuple):
    """A card on a cell, with its effect."""

    card: Card
    cell: Cell
    row: Line
    column: Line

    @property
    def flipped(self) -> tuple[Cell, ...]:
        return self.row.flipped + self.column.flipped


class Window(NamedTuple):
    """The rows and columns that a player is shown."""

    rows: range
    columns: range

    def cells(self) -> tuple[Cell, ...]:
        return _cells_of(self)


@cache
def _cells_of(window: Window) -> tuple[Cell, ...]:
    return tuple(Cell(row, column) for row in window.rows for column in window.columns)


def _shown(first: int, last: int) -> range:
    """Widen a span of rows or columns so that buttons seldom move under a thumb."""
    span = last - first + 1
    if span < GRID - 1:
        return range(2, 7)
    margin = GRID - span
    return range(first - margin, last + margin + 1)


_ROW_MATES = {cell: tuple(o for o in CELLS if o.row == cell.row and o != cell) for cell in CELLS}
_COLUMN_MATES = {cell: tuple(o for o in CELLS if o.column == cell.column and o != cell) for cell in CELLS}


class Board(Mapping[Cell, Pile]):
    """The piles by cell, in reading order."""

    __slots__ = ("_bounds", "_down", "_piles")

    def __init__(self, piles: Mapping[Cell, Pile]) -> None:
        self._piles = dict(piles)
        rows, columns = zip(*self._piles, strict=True)
        self._bounds: tuple[int, int, int, int] = (min(rows), max(rows), min(columns), max(columns))
        self._down = frozenset(cell for cell, pile in self._piles.items() if not pile.face_up)

    def __getitem__(self, cell: Cell) -> Pile:
        return self._piles[cell]

    def __iter__(self) -> Iterator[Cell]:
        return iter(sorted(self._piles))

    def __len__(self) -> int:
        return len(self._piles)

    def __contains__(self, cell: object) -> bool:
        return cell in self._piles

    def __hash__(self) -> int:
        return hash(frozenset(self._piles.items()))

    def __repr__(self) -> str:
        piles = (f"{cell}:{pile.top if pile.face_up else '##'}x{pile.height}" for cell, pile in self.items())
        return f"<Board {' '.join(piles)}>"

    @property
    def down(self) -> tuple[Cell, ...]:
        """The cells whose piles are face down."""
        return tuple(sorted(self._down))

    @property
    def gaps(self) -> int:
        """How many cells of the grid are still empty."""
        return GRID * GRID - len(self._piles)

    @property
    def complete(self) -> bool:
        """Whether the grid is full and every pile face up."""
        return not self._down and not self.gaps

    @property
    def overturned(self) -> bool:
        """Whether more piles are face down than the rules allow."""
        return len(self._down) > MAX_DOWN

    @property
    def window(self) -> Window:
        top, bottom, left, right = self._bounds
        return Window(_shown(top, bottom), _shown(left, right))

    def forbids(self, cell: Cell) -> Rule | None:
        """The rule that keeps a card off the cell, if any."""
        if pile := self._piles.get(cell):
            return Rule.PILE_FULL if pile.height >= MAX_HEIGHT else None
        top, bottom, left, right = self._bounds
        if not (bottom - GRID < cell.row < top + GRID and right - GRID < cell.column < left + GRID):
            return Rule.OUTSIDE_GRID
        if self._piles.keys().isdisjoint(NEIGHBOURS[cell]):
            return Rule.TOUCHES_NO_PILE
        return None

    def open_cells(self) -> tuple[Cell, ...]:
        """Every cell that can take a card, in reading order."""
        reachable = set(self._piles).union(*(NEIGHBOURS[cell] for cell in self._piles))
        return tuple(cell for cell in sorted(reachable) if self.forbids(cell) is None)

    def effect(self, card: Card, cell: Cell) -> Placement:
        """Work out what the card would do on the cell, or raise `IllegalPlacement`."""
        if rule := self.forbids(cell):
            raise IllegalPlacement(cell, rule)
        return Placement(card, cell, self._line(card, _ROW_MATES[cell]), self._line(card, _COLUMN_MATES[cell]))

    def _line(self, card: Card, mates: tuple[Cell, ...]) -> Line:
        piles, others, rivals = self._piles, [], []
        for cell in mates:
            if cell in piles:
                others.append(cell)
                top, _, face_up = piles[cell]
                if face_up:
                    rivals.append(top.rank)
        verdict = standing(card.rank, rivals)
        return Line(verdict, tuple(others) if verdict in _FLIPPING else ())

    def _down_after(self, placement: Placement) -> frozenset[Cell]:
        return self._down.symmetric_difference(placement.flipped) - {placement.cell}

    def loses(self, placement: Placement) -> bool:
        """Whether the placement would leave too many piles face down."""
        return len(self._down_after(placement)) > MAX_DOWN

    def after(self, placement: Placement) -> "Board":
        """The board once a placement from `effect` is made."""
        piles = self._piles.copy()
        for cell in placement.flipped:
            card, height, face_up = piles[cell]
            piles[cell] = Pile(card, height, not face_up)
        cell = placement.cell
        covered = piles.get(cell)
        piles[cell] = Pile(placement.card, covered.height + 1 if covered else 1, True)
        # Every click replays a whole game, so carry the derived values over instead of working them out afresh.
        board = Board.__new__(Board)
        board._piles = piles
        top, bottom, left, right = board._bounds = self._bounds
        if not covered:
            board._bounds = (min(top, cell.row), max(bottom, cell.row), min(left, cell.column), max(right, cell.column))
        board._down = self._down_after(placement)
        return board
