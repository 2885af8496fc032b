"""Puzzles: a position and its next cards, from which exactly one first move wins.

Few positions can be won in a few cards, so a puzzle is made by taking moves back from a won grid. Plain search on
`engine` then proves it.
"""

import random
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from engine import CARDS, GRID, MAX_DOWN, Board, Card, Cell, Game, Pile, Placement, Window
from engine.cells import NEIGHBOURS

SIZES = range(1, 6)
"""How many cards a puzzle can have."""
MIN_CHOICES = 4
"""The fewest safe first moves that a puzzle has."""

_GRID = Window(range(3, 3 + GRID), range(2, 2 + GRID))
_STACKED_SHARE = 0.15
_TO_STACK = {1: (1,), 2: (1, 2), 3: (1, 2), 4: (0, 1), 5: (0, 1)}
"""How many cards may be stacked in a puzzle of each size. Fewer leave too little choice, and more slow the search."""

Cells = tuple[Cell, ...]
Position = tuple[Board, tuple[Card, ...]]


class Puzzle(NamedTuple):
    board: Board
    cards: tuple[Card, ...]
    solutions: tuple[Cells, ...]
    """Every line that wins. All start on one cell, and all take every card."""


def set_up(board: Board, cards: Sequence[Card], moves: Iterable[Cell] = ()) -> Game:
    """A puzzle as a game, after some moves."""
    game = Game.arrange(board, *cards)
    for cell in moves:
        game = game.place(cell)
    return game


def _steps(board: Board, card: Card, cards_left: int) -> Iterator[Placement]:
    """The card's safe placements that leave cards enough to fill the grid. `cards_left` counts the card itself."""
    spare = cards_left - board.gaps
    for cell in board.window.cells() if spare >= 0 else ():
        if (spare or cell not in board) and not board.forbids(cell):
            placement = board.effect(card, cell)
            if not board.loses(placement):
                yield placement


def winning_cells(board: Board, card: Card) -> Iterator[Cell]:
    """Where the card wins at once. Most of a search is this, so it tries only cells in line with every pile down."""
    down, empty = board.down, board.gaps
    for cell in board.window.cells() if empty <= 1 else ():
        if empty and cell in board:
            continue
        in_line = all(pile.row == cell.row or pile.column == cell.column for pile in down)
        if in_line and not board.forbids(cell) and board.after(board.effect(card, cell)).complete:
            yield cell


def _wins(board: Board, cards: Sequence[Card]) -> Iterator[Cells]:
    """Every line that wins within these cards."""
    if board.complete:
        yield ()
    elif len(cards) == 1:
        yield from ((cell,) for cell in winning_cells(board, cards[0]))
    else:
        for placement in _steps(board, cards[0], len(cards)):
            yield from ((placement.cell, *rest) for rest in _wins(board.after(placement), cards[1:]))


def _solutions(board: Board, cards: Sequence[Card]) -> tuple[Cells, ...]:
    """The winning lines, or none unless all start on one cell and need every card."""
    lines: list[Cells] = []
    for line in _wins(board, cards):
        lines.append(line)
        if len(line) < len(cards) or line[0] != lines[0][0]:
            return ()
    return tuple(lines)


def _fillings(board: Board, cards: Sequence[Card]) -> Iterator[tuple[int, Cells]]:
    """Yield each safe line that ends on a full grid, as the number of piles that it leaves down and its cells."""
    if not cards:
        yield from [] if board.gaps else [(len(board.down), ())]
        return
    for placement in _steps(board, cards[0], len(cards)):
        for down, rest in _fillings(board.after(placement), cards[1:]):
            yield down, (placement.cell, *rest)


def nearest_miss(board: Board, cards: Sequence[Card]) -> Cells | None:
    """The line that fills the grid with the fewest piles down, or None if no safe line fills it."""
    return min(_fillings(board, cards), default=(0, None))[1]


def _in_one_piece(board: Board) -> bool:
    """Whether the piles hang together, as they do in any real game."""
    reached = [next(iter(board))]
    for cell in reached:
        reached += [other for other in NEIGHBOURS[cell] if other in board and other not in reached]
    return len(reached) == len(board)


def _taken_back(board: Board, cell: Cell, covered: Pile | None) -> Iterator[Board]:
    """Undo a move: yield each board that becomes this one when the cell's top card is safely placed there."""
    rest = {other: board[other] for other in board if other != cell}
    row = {other for other in rest if other.row == cell.row}
    column = {other for other in rest if other.column == cell.column}
    down = set(board.down)
    for flipped in (set(), row, column, row | column):
        if len(down ^ flipped) <= MAX_DOWN:
            turned = {other: rest[other]._replace(face_up=other in down) for other in flipped}
            before = Board(rest | turned | ({cell: covered} if covered else {}))
            if before.overturned or before.window != _GRID or before.forbids(cell):
                continue
            if set(before.effect(board[cell].top, cell).flipped) == flipped and _in_one_piece(before):
                yield before


def _rewound(board: Board, covered: Sequence[Pile | None], chance: random.Random) -> Position | None:
    """An earlier position and the cards that lead from it to this one. `covered` is what each of them lands on."""
    if not covered:
        return board, ()
    face_up = [cell for cell in board if board[cell].face_up]
    for cell in chance.sample(face_up, len(face_up)):
        if earlier := list(_taken_back(board, cell, covered[-1])):
            rewound = _rewound(chance.choice(earlier), covered[:-1], chance)
            return rewound and (rewound[0], (*rewound[1], board[cell].top))
    return None


def _winnable(size: int, stacked: int, chance: random.Random) -> Position | None:
    """Make a position and `size` cards that win it, of which `stacked` go on piles. Returns None if this try fails."""
    cards = chance.sample(CARDS, stacked + GRID * GRID)
    piles = (Pile(top, 1 + (chance.random() < _STACKED_SHARE), True) for top in cards[stacked:])
    covered = [*(Pile(card, 1, chance.random() < 0.5) for card in cards[:stacked]), *[None] * (size - stacked)]
    chance.shuffle(covered)
    return _rewound(Board(dict(zip(_GRID.cells(), piles, strict=True))), covered, chance)


def _has_choices(board: Board, cards: Sequence[Card]) -> bool:
    """Whether the first move is hard to guess. A lone safe gap among several would be the obvious move."""
    safe = [placement.cell for placement in _steps(board, cards[0], len(cards))]
    return len(safe) >= MIN_CHOICES and (board.gaps < 2 or sum(cell not in board for cell in safe) >= 2)


def make_puzzle(size: int, seed: int) -> Puzzle:
    """A puzzle of `size` cards, the same for the same seed. It comes from no deal, so it can give none away."""
    if size not in SIZES:
        raise ValueError(f"A puzzle has {SIZES[0]} to {SIZES[-1]} cards, not {size}.")
    chance = random.Random(seed)
    # The number of stacked cards is chosen once, or the kind that is easiest to find would crowd out the others.
    stacked = chance.choice(_TO_STACK[size])
    while True:
        if candidate := _winnable(size, stacked, chance):
            board, cards = candidate
            if _has_choices(board, cards) and (solutions := _solutions(board, cards)):
                return Puzzle(board, cards, solutions)
