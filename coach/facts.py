"""What the coach can say for one cell against another. This module needs no NumPy."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum

from engine import CARDS, GRID, Board, Cell, Game


class Fact(StrEnum):
    """Stored in reviews, so a value never changes."""

    # About the placement itself.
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

    # About the next card. The ranks are those that do this.
    NEXT_IS_STUCK = "next_is_stuck"
    NEXT_MUST_STACK = "next_must_stack"
    """The card's only safe cells hold a pile."""
    NEXT_WINS = "next_wins"
    NEXT_SETS_UP = "next_sets_up"
    """The card can win, or leave a board that one more of the unseen cards can win."""
    NEXT_FITS = "next_fits"
    """The card can start a pile, and leave no more piles face down than there were."""

    # The coach's judgement, where nothing countable explains it.
    READY = "ready"
    """The coach's cell is better prepared for the cards to come."""
    CLOSE = "close"
    """Little lies between the two cells."""

    # Only for hints, where there is no other cell to compare with.
    ONLY_SAFE = "only_safe"
    HOPELESS = "hopeless"

    @property
    def countable(self) -> bool:
        """Whether a player can check it on the board."""
        return self not in (Fact.READY, Fact.CLOSE)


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
    reasons: tuple[Explanation, ...]


def cut_off(board: Board) -> tuple[Cell, ...]:
    """The face-down piles with no gap in their row or column. Only a stacked card can turn one up."""
    rows, columns = Counter(cell.row for cell in board), Counter(cell.column for cell in board)
    return tuple(cell for cell in board.down if rows[cell.row] == columns[cell.column] == GRID)


def is_hopeless(game: Game) -> bool:
    """Whether too few cards are left to win. A win takes one for each gap, and one to stack if a pile is cut off."""
    return game.board.gaps + bool(cut_off(game.board)) > len(CARDS) - game.placed
