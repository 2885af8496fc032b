"""What the network is told about a position.

Ranks appear only as shares of the cards left, such as the share that would not flip a line, so the network counts
cards without having to learn how. No feature changes when the board is mirrored or transposed, or the ranks reversed.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from coach.positions import RANK_COLUMN, SLOTS, Floats, Positions, Small, ones, total
from engine import GRID, MAX_DOWN, MAX_HEIGHT, RANKS

SLOT_FEATURES = 32
BOARD_FEATURES = 26

_RANKS = RANK_COLUMN[:, None]
_MIRROR = RANKS[0] + RANKS[-1]
_DOWN_COUNTS = np.arange(MAX_DOWN + 1, dtype=np.int8)[:, None]
_BARRED = 32
"""This number is added to a count of piles down to rule a placement out."""


class Features(NamedTuple):
    slots: Floats
    """The features of the slots, indexed by feature, slot and position."""
    board: Floats
    """The features of the whole table, indexed by feature and position."""


class _Lines(NamedTuple):
    """The other piles of each slot's lines. The first axis is the row, then the column.

    A *span* is two counts along the second axis: the cards left that are no higher than the highest of some ranks,
    and those no lower than the lowest.
    """

    up: Small
    down: Small
    highest: Small
    lowest: Small
    shown_span: Small
    hidden_span: Small


def _over_line_mates(combine: np.ufunc, values: Small) -> Small:
    """For each slot, combine the values of the three other slots in its row, and of those in its column."""
    result = np.empty((2, *values.shape), np.int8)
    count = values.shape[-1]
    for out, run in zip(result, (count, GRID * count), strict=True):
        pairs = values.reshape(-1, 2, 2, run)
        both = combine(pairs[:, :, :1], pairs[:, :, 1:])
        combine(pairs[:, :, ::-1], both[:, ::-1], out=out.reshape(pairs.shape))
    return result


def _lines(tops: Small, own_span: Small) -> _Lines:
    up, down = ones(tops > 0), ones(tops < 0)
    counts = _over_line_mates(np.add, np.stack([up, down]))
    most = _over_line_mates(np.maximum, np.stack([tops * up, (_MIRROR - tops) * up, *own_span * up, *own_span * down]))
    return _Lines(counts[:, 0], counts[:, 1], most[:, 0], _MIRROR - most[:, 1], most[:, 2:4], most[:, 4:])


def _within(span: Small, stock: Small) -> Small:
    """How many of the cards left fall inside a span, and so would not flip a line of those ranks."""
    count = span[..., 0, :, :] + span[..., 1, :, :] - stock
    return count * ones(count > 0)


def _down_after(positions: Positions, lines: _Lines) -> Small:
    """How many piles each rank would leave face down on each slot."""
    result = positions.down - ones(positions.tops < 0) + _BARRED * ones(~positions.open_slots)
    for highest, lowest, change in zip(lines.highest, lines.lowest, lines.up - lines.down, strict=True):
        result = result + change * ones((highest < _RANKS) | (lowest > _RANKS))
    return result


def _line_pairs(lines: _Lines, own_span: Small, stock: Small) -> tuple[Small, Small]:
    """Counts of cards and of piles for both lines, as a sum and a difference that transposing leaves alone."""
    shown, hidden = lines.shown_span, lines.hidden_span
    quiet = _within(shown, stock)
    every = np.maximum(shown, hidden)
    order = 4 * lines.down + lines.up
    leader = 2 * (ones(order[0] > order[1]) - ones(order[0] < order[1]))
    leader += ones(quiet[0] > quiet[1]) - ones(quiet[0] < quiet[1])
    sign = ones(leader > 0) - ones(leader < 0)

    def paired(*counts: Small) -> Small:
        row, column = np.stack(counts, axis=1)
        return np.concatenate([row + column, sign * (row - column)])

    cards = paired(
        quiet,
        np.abs(shown[:, 0] - shown[:, 1]),
        _within(np.maximum(shown, own_span), stock),
        _within(np.maximum(hidden, own_span), stock),
        _within(every, stock),
        _within(np.minimum(hidden, shown[::-1]), stock),
    )
    crossed = [_within(np.minimum(*span), stock)[None] for span in (shown, every)]
    return np.concatenate([cards, *crossed]), paired(lines.up, lines.down)


def features(positions: Positions) -> Features:
    tops, heights, stock, down = positions.tops, positions.heights, positions.stock, positions.down
    left, ranks, empty = positions.left[:, None], np.abs(tops), ones(tops == 0)
    empties = total(empty)
    share = 1 / np.maximum(stock, 1).astype(np.float32)
    own_span = np.stack([total(left * ones(ranks >= _RANKS)), total(left * ones(ranks <= _RANKS)) * (1 - empty)])
    lines = _lines(tops, own_span)
    line_cards, line_piles = _line_pairs(lines, own_span, stock)

    down_after = _down_after(positions, lines)
    best_new = (down_after + _BARRED * (1 - empty)).min(axis=1, keepdims=True)
    best_cover = (down_after + _BARRED * empty).min(axis=1, keepdims=True)
    best = np.minimum(best_new, best_cover)
    safe = down_after <= MAX_DOWN
    cards = [
        *line_cards,
        np.abs(own_span[0] - own_span[1]),
        total(left * ones(safe)),
        total(left * ones(down_after <= 1)),
        total(left * ones(safe & (down_after <= best_new))),
        total(left * ones(down_after == best)),
    ]
    piles = [*line_piles, empty, ones(tops < 0), ones(positions.open_slots)]
    piles += [ones(heights >= height) for height in (MAX_HEIGHT - 1, MAX_HEIGHT)]
    slots = np.empty((SLOT_FEATURES, SLOTS, len(positions)), np.float32)
    slots[: len(cards)] = np.stack(cards)
    slots[: len(cards)] *= 2 * share
    slots[len(cards) : -4] = np.stack(piles)
    scarcity = 2 / (1 + empties.astype(np.float32))
    slots[-4], slots[-3], slots[-2], slots[-1] = down / 2, empties / 8, scarcity, 1

    ceiling = np.maximum(positions.ceiling, 0).astype(np.float32)
    board: list[NDArray[np.number]] = [
        *(total(left * ones(fewest <= _DOWN_COUNTS)) * share for fewest in (best_new, best)),
        ones(down == _DOWN_COUNTS),
        ones(empties == _DOWN_COUNTS),
        np.stack([empties / 8, empties % 2, ceiling / 12, 2 / (1 + ceiling), np.log1p(ceiling) - 2]),
        np.ones((1, len(positions)), np.float32),
    ]
    return Features(slots, np.concatenate(board, dtype=np.float32))
