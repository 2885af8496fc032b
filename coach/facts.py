"""The facts that can make one cell better than another. This module needs no NumPy."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from engine import CARDS, GRID, Board, Card, Cell, Game, Suit


class Fact(StrEnum):
    """A way in which a cell is worse than the coach's. Reviews store these values, so they never change."""

    # These facts are about the placement itself.
    LOSES = "loses"
    """The cell leaves too many piles face down."""
    WINS = "wins"
    """The coach's cell wins at once."""
    TOO_FEW_CARDS = "too_few_cards"
    """After the cell, fewer cards are left than a win needs."""
    STACKS = "stacks"
    """The cell holds a pile, and the coach's is empty."""
    CUTS_OFF = "cuts_off"
    """The cell leaves more piles `cut_off`."""

    # These facts are about the next card. An `Explanation` lists the ranks for which they are true.
    NEXT_IS_STUCK = "next_is_stuck"
    NEXT_MUST_STACK = "next_must_stack"
    """The card's only safe cells hold a pile."""
    NEXT_WINS = "next_wins"
    NEXT_SETS_UP = "next_sets_up"
    """The card can win, or leave a board that one more of the unseen cards can win."""
    NEXT_FITS = "next_fits"
    """The card can start a pile, and leave no more piles face down than there were."""

    READY = "ready"
    """The coach's cell is better prepared for the cards to come, and nothing that can be counted says why."""

    @property
    def countable(self) -> bool:
        """Whether a player can check the fact on the board."""
        return self is not Fact.READY


@dataclass(frozen=True, slots=True)
class Explanation:
    """Why the coach prefers `best` to `cell`. It rests only on the cards that had been seen."""

    fact: Fact
    cell: Cell
    best: Cell
    ranks: tuple[int, ...] = ()
    """The unseen ranks that the fact holds for after `cell`."""
    best_ranks: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Advice:
    cell: Cell
    expected_score: float
    """The mean score if the coach plays on from that cell, with a loss as 0."""
    comparison: Explanation | None
    """Why the cell is better than a tempting one, or None if there is no reason that is easy to check."""


class NextCards(NamedTuple):
    """How many of the unseen cards could do each thing on the next turn."""

    unseen: int
    safe: int
    start_a_pile: int
    win: int


def cut_off(board: Board) -> tuple[Cell, ...]:
    """The face-down piles with no gap in their row or column. Only a stacked card can turn one up."""
    rows, columns = Counter(cell.row for cell in board), Counter(cell.column for cell in board)
    return tuple(cell for cell in board.down if rows[cell.row] == columns[cell.column] == GRID)


def next_cards(before: Game, cell: Cell) -> NextCards:
    """What the unseen cards could do once the card in hand is on the cell."""
    board, safe, start, win = before.board.after(before.preview(cell)), 0, 0, 0
    cells = board.open_cells()
    for rank, count in before.ranks_left().items():
        placements = (board.effect(Card(rank, Suit.SPADES), each) for each in cells)
        replies = [placement for placement in placements if not board.loses(placement)]
        safe += count * bool(replies)
        start += count * any(reply.cell not in board for reply in replies)
        win += count * (board.gaps <= 1 and any(board.after(reply).complete for reply in replies))
    return NextCards(before.cards_left, safe, start, win)


def is_hopeless(game: Game) -> bool:
    """Whether too few cards are left to win. A win takes one for each gap, and one to stack if a pile is cut off."""
    return game.board.gaps + bool(cut_off(game.board)) > len(CARDS) - game.placed
