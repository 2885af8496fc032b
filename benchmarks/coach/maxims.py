"""What each maxim of the strategy lessons is worth, to players who follow nothing else. A loss counts as 0.

Every player meets the same deals, so a gain is the mean of paired differences. All take a win that is there, and
otherwise choose among safe placements. Run as `python -m benchmarks.coach.maxims`. It takes about 20 s.
"""

import argparse
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from benchmarks.coach.players import deals, mean_and_error, print_heading, print_row
from coach.positions import Positions, Small
from engine import GRID, RANKS

Merits = NDArray[np.floating] | NDArray[np.integer]
Maxim = Callable[[Positions], Merits]
"""How well each position keeps to a maxim, in units of one face-down pile."""


def _lines(positions: Positions) -> Small:
    """The tops by line, place in the line and position: four rows, then four columns."""
    rows = positions.tops.reshape(GRID, GRID, -1)
    return np.concatenate([rows, rows.transpose(1, 0, 2)])


def _gaps(positions: Positions) -> Merits:
    return (positions.tops == 0).sum(axis=0)


def most_face_up(after: Positions) -> Merits:
    return (after.tops > 0).sum(axis=0)


def fewest_down(after: Positions) -> Merits:
    return -after.down.astype(int)


def start_a_pile(after: Positions) -> Merits:
    """Weighs so much that no other maxim is a reason to stack."""
    return -100 * _gaps(after)


def high_and_low(after: Positions) -> Merits:
    """The distance from each line's lowest face-up rank to its highest."""
    lines = _lines(after)
    lowest = np.where(lines > 0, lines, RANKS.stop).min(axis=1)
    return 0.4 * np.maximum(lines.max(axis=1) - lowest, 0).sum(axis=0)


def down_in_line_with_a_gap(after: Positions) -> Merits:
    """A face-down pile counts once for a gap in its row, and once for a gap in its column."""
    lines = _lines(after)
    return 2 * ((lines < 0).sum(axis=1) * (lines == 0).any(axis=1)).sum(axis=0)


def most_cards_win_next(after: Positions) -> Merits:
    """The share of the unseen cards that would win on the next turn."""
    position, rank = np.nonzero((after.left > 0).T & (_gaps(after) <= 1)[:, None])
    moves = after.take(position).moves((rank + 1).astype(np.int8))
    wins = np.unique(moves.origin[moves.after.won])
    cards = np.bincount(position[wins], after.left[rank[wins], position[wins]], len(after))
    return 16 * cards / np.maximum(after.stock, 1)


def leave_the_last_gap(after: Positions) -> Merits:
    """Stack rather than fill the grid without winning."""
    return -200 * (_gaps(after) == 0)


def never_four_down(after: Positions) -> Merits:
    """Stack rather than go to the limit."""
    return -200 * (after.down == GRID)


def scores(ranks: Small, maxims: Sequence[Maxim]) -> NDArray[np.int_]:
    """By deal: the score, or -1 for a loss. `ranks` holds a deck in each row."""
    chance, results = np.random.default_rng(0), np.full(len(ranks), -1)
    positions, going = Positions.openings(ranks[:, 0]), np.arange(len(ranks))
    for turn in range(1, ranks.shape[1]):
        origin, _, after = positions.moves(ranks[going, turn])
        merits = 1e6 * after.won + sum(maxim(after) for maxim in maxims) + chance.random(len(after)) / 100
        order = np.lexsort((-merits, origin))
        best = order[np.diff(origin[order], prepend=-1) > 0]
        positions, going = after.take(best), going[origin[best]]
        results[going[positions.won]] = positions.stock[positions.won]
        unfinished = np.flatnonzero(positions.undecided)
        positions, going = positions.take(unfinished), going[unfinished]
    return results


TAUGHT: dict[str, Maxim] = {
    "Keep a high and a low card in each line": high_and_low,
    "Keep face-down piles in line with a gap": down_in_line_with_a_gap,
    "At the end, leave the most cards that win next": most_cards_win_next,
}
NOT_TAUGHT: dict[str, Maxim] = {
    "Leave the last gap open until it wins": leave_the_last_gap,
    "Stack rather than have four piles down": never_four_down,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=4000)
    decks = deals("maxims", parser.parse_args().deals, "Dealing")
    ranks = np.array([[card.rank for card in deck] for deck in decks], np.int8)

    def report(name: str, maxims: Sequence[Maxim], other: NDArray[np.int_] | None) -> NDArray[np.int_]:
        results = scores(ranks, maxims)
        points = np.maximum(results, 0)
        gain = "" if other is None else mean_and_error((points - other).tolist())
        print_row([name, f"{100 * (results >= 0).mean():.0f}", mean_and_error(points.tolist()), gain])
        return points

    print_heading("A player who adds each maxim in turn", "Wins, %", "Mean score", "Gain on the row above")
    beginner = report("Keep most piles face up, as beginners do", [most_face_up], None)
    first = [start_a_pile, fewest_down]
    starter = last = report("Start a pile when it is safe, then keep fewest down", first, beginner)
    followed = list(first)
    for name, maxim in TAUGHT.items():
        followed.append(maxim)
        last = report(name, followed, last)

    print_heading("The first maxim and one other", "Wins, %", "Mean score", "Gain on the first alone")
    for name, maxim in (TAUGHT | NOT_TAUGHT).items():
        report(name, [*first, maxim], starter)


if __name__ == "__main__":
    main()
