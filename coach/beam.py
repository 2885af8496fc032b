"""The best line that can be found with the whole deck known: a beam search, ordered by the network's values."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from coach.network import Network
from coach.positions import SLOTS, Indexes, Positions, cell_of
from coach.weights import shipped
from engine import BEST_SCORE, Card, Cell, Game

_WIDTHS = (64, 800, 8000)
"""The widths of the searches. Each looks only for a higher score than the last, which keeps the wide ones quick."""
_BUDGET = 700_000
"""The most positions to value for one deck. The first search always runs to its end, so that there is a line."""
_HASH = np.random.default_rng(0).integers(1 << 63, size=SLOTS, dtype=np.uint64)


class _Line(NamedTuple):
    cells: list[Cell]
    score: int | None
    valued: int


def _distinct(positions: Positions) -> Indexes:
    """The index of the first of each group of equal positions. Different orders of play often give the same one."""
    piles = (positions.tops + 21 * positions.heights).astype(np.uint64)
    return np.unique(_HASH @ piles + positions.touched, return_index=True)[1]


def _traced(trail: Sequence[tuple[Indexes, Indexes]]) -> list[Cell]:
    """The cells that lead to the first position of the last turn."""
    cells, index = [], 0
    for origin, square in reversed(trail):
        cells.append(cell_of(square[index]))
        index = origin[index]
    return cells[::-1]


def _beam(network: Network, deck: Sequence[Card], width: int, to_beat: int | None, budget: float) -> _Line:
    """Search for a win, or else for the longest line. The result has no line if the budget runs out."""
    positions = Positions.openings(np.array([deck[0].rank], np.int8))
    trail: list[tuple[Indexes, Indexes]] = []
    valued = 0
    for card in deck[1:]:
        moves = positions.moves(np.full(len(positions), card.rank, np.int8))
        kept = _distinct(moves.after)
        if to_beat is not None:
            kept = kept[moves.after.ceiling[kept] > to_beat]
        if len(kept) == 0:
            break
        if valued + len(kept) > budget:
            return _Line([], None, valued)
        valued += len(kept)
        kept = kept[np.argsort(-network.values(moves.after.take(kept)), kind="stable")[:width]]
        positions = moves.after.take(kept)
        trail.append((moves.origin[kept], moves.square[kept]))
        if positions.won[0]:
            return _Line(_traced(trail), int(positions.stock[0]), valued)
    return _Line(_traced(trail), None, valued)


def best_line(deck: Iterable[Card]) -> list[Cell]:
    """The highest-scoring line found for the deck or, if none wins, the one that lasts longest."""
    cards = Game.start(deck).deck
    network = shipped().network
    best = _beam(network, cards, _WIDTHS[0], None, math.inf)
    budget = _BUDGET - best.valued
    for width in _WIDTHS[1:]:
        if best.score == BEST_SCORE:
            break
        line = _beam(network, cards, width, best.score, budget)
        budget -= line.valued
        if line.score is not None or (best.score is None and len(line.cells) > len(best.cells)):
            best = line
    return best.cells
