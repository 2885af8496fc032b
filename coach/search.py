"""Looking ahead without the stock's order: average over the next rank, and take the best placement of each."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from coach.network import LOSS, Network
from coach.positions import Floats, Indexes, Positions


class Shortlist(NamedTuple):
    """Which placements of a card get a deeper look: at most `width`, within `margin` of the best."""

    width: int
    margin: float


class Stage(NamedTuple):
    """One stage of a search. It looks one card ahead from the shortlisted cells, and one more for each of `replies`."""

    cells: Shortlist
    replies: tuple[Shortlist, ...] = ()


Plan = Sequence[Stage]
APPRAISAL = (Shortlist(2, 0.4),)
PLAN: Plan = (Stage(Shortlist(6, 1.5)), Stage(Shortlist(3, 0.35), APPRAISAL))

SAME = 1e-5
"""Values this close are taken as equal. They come from mirror images of one position, and differ by rounding."""


def best_of_each(values: Floats, origin: Indexes, count: int) -> Floats:
    """The best value among the moves of each of `count` positions; `LOSS` where there is no safe one."""
    best = np.full(count, LOSS, np.float32)
    np.maximum.at(best, origin, values)
    return best


def shortlisted(values: Floats, origin: Indexes, shortlist: Shortlist) -> Indexes:
    """The moves of each position that deserve a deeper look, best first and without mirror images."""
    close = np.flatnonzero(values >= best_of_each(values, origin, origin.max(initial=0) + 1)[origin] - shortlist.margin)
    order = close[np.lexsort((-values[close], origin[close]))]
    order = order[(np.diff(origin[order], prepend=-1) > 0) | (np.diff(values[order], prepend=np.inf) < -SAME)]
    standings = np.arange(len(order)) - np.searchsorted(origin[order], origin[order])
    return np.asarray(order[standings < shortlist.width])


def after_each_rank(network: Network, positions: Positions, replies: Sequence[Shortlist]) -> Floats:
    """The value of each rank's best placement in each position, searched a card further for each shortlist."""
    origin, rank_index = np.nonzero((positions.left > 0).T & positions.undecided[:, None])
    moves = positions.take(origin).moves((rank_index + 1).astype(np.int8))
    values, draw = network.values(moves.after), moves.origin
    if replies:
        kept = shortlisted(values, draw, replies[0])
        values, draw = look_ahead(network, moves.after.take(kept), replies[1:]), draw[kept]
    best = np.full(positions.left.shape, LOSS, np.float32)
    best[rank_index, origin] = best_of_each(values, draw, len(origin))
    return best


def over_the_draw(positions: Positions, by_rank: Floats) -> Floats:
    """Each position's value, from its values after each rank."""
    stock = positions.stock
    mean = LOSS + ((by_rank - LOSS) * positions.left).sum(axis=0) / np.maximum(stock, 1)
    return np.where(positions.won, stock, mean).astype(np.float32)


def look_ahead(network: Network, positions: Positions, replies: Sequence[Shortlist]) -> Floats:
    """Each position's value, searched one card ahead and one more for each shortlist."""
    return over_the_draw(positions, after_each_rank(network, positions, replies))


def choose(network: Network, candidates: Positions, plan: Plan = PLAN) -> int:
    """The index of the best of the positions that one card can lead to."""
    kept, values = np.arange(len(candidates)), network.values(candidates)
    for stage in plan:
        kept = kept[shortlisted(values, np.zeros_like(kept), stage.cells)]
        if len(kept) == 1:
            return int(kept[0])
        values = look_ahead(network, candidates.take(kept), stage.replies)
    return int(kept[values.argmax()])


def appraise(network: Network, positions: Positions) -> Floats:
    """Value positions at one fixed depth, so that any two can be compared and one calibration serves them all."""
    return look_ahead(network, positions, APPRAISAL)
