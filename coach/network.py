"""A small neural network that values positions.

One layer reads each slot, one reads each row and column as the sum of its slots, and two read the whole board. All
slots share their weights, and so do all lines, so one lesson serves every arrangement of the same piles.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from coach.features import BOARD_FEATURES, SLOT_FEATURES, Features, features
from coach.positions import SLOTS, Floats, Positions
from engine import GRID

LOSS = -6.0
"""The value of a lost game. A win is worth its score, so this makes a win with the last card worth playing for."""

_SLOT_UNITS, _LINE_UNITS, _BOARD_UNITS, _LAST_UNITS = 48, 48, 96, 32
SHAPES = {
    "slot": (_SLOT_UNITS, SLOT_FEATURES),
    "line": (_LINE_UNITS, _SLOT_UNITS),
    "board": (_BOARD_UNITS, _SLOT_UNITS + _LINE_UNITS + BOARD_FEATURES),
    "last": (_LAST_UNITS, _BOARD_UNITS),
    "output": (1, _LAST_UNITS),
}

_BATCH = 700
"""How many positions are valued at once. More would hide NumPy's cost per call better, and take more memory."""
_ROW, _COLUMN = np.divmod(np.arange(SLOTS), GRID)
_LINE_MEANS = np.concatenate([np.eye(GRID, dtype=np.float32)[:, line] for line in (_ROW, _COLUMN)]) / np.float32(GRID)
_BOARD_MEAN = np.full(2 * GRID, 1 / GRID, np.float32)


class Activations(NamedTuple):
    """Each layer's output, which learning needs."""

    slots: Floats
    slots_by_line: Floats
    lines: Floats
    summary: Floats
    board: Floats
    last: Floats
    shortfall: Floats
    """How far the value lies below the position's ceiling, from 0 to 1. A shortfall of 1 is a certain loss."""


@cache
def _keep_freed_memory() -> None:
    """Make glibc keep freed memory. It returns large blocks to the system until it has seen a larger one freed.

    Without this every batch faults its arrays in afresh, which takes longer than the arithmetic.
    """
    np.empty(30 << 20, np.uint8)


def _flat(values: Floats) -> Floats:
    return values.reshape(len(values), -1)


def _layer(weights: Floats, inputs: Floats) -> Floats:
    out = weights @ _flat(inputs)
    # Against a row of zeros NumPy uses vector instructions; against a scalar it does not.
    np.maximum(out, np.zeros(out.shape[1], np.float32), out=out)
    return out.reshape(len(weights), *inputs.shape[1:])


def stakes(positions: Positions) -> Floats:
    """The distance from a loss up to each position's ceiling."""
    ceiling = positions.ceiling
    return np.asarray((ceiling - np.float32(LOSS)) * (ceiling >= 0))


class Network(NamedTuple):
    slot: Floats
    line: Floats
    board: Floats
    last: Floats
    output: Floats

    @classmethod
    def untrained(cls, random: np.random.Generator) -> "Network":
        return cls(*(random.normal(0, shape[1] ** -0.5, shape).astype(np.float32) for shape in SHAPES.values()))

    def values(self, positions: Positions) -> Floats:
        """Each position's expected score, with `LOSS` for a loss. It is exact if the game is won or hopeless."""
        _keep_freed_memory()
        shortfall = np.empty(len(positions), np.float32)
        for start in range(0, len(positions), _BATCH):
            batch = positions.part(start, start + _BATCH)
            shortfall[start : start + _BATCH] = self.forward(features(batch)).shortfall
        shortfall[positions.won] = 0
        return np.asarray(LOSS + stakes(positions) * (1 - shortfall), np.float32)

    def forward(self, inputs: Features) -> Activations:
        slots = _layer(self.slot, inputs.slots)
        slots_by_line = _LINE_MEANS @ slots
        lines = _layer(self.line, slots_by_line)
        summary = np.concatenate([_BOARD_MEAN @ slots_by_line, _BOARD_MEAN @ lines, inputs.board])
        board = _layer(self.board, summary)
        last = _layer(self.last, board)
        shortfall = (1 + np.tanh(self.output[0] @ last / 2)) / 2
        return Activations(slots, slots_by_line, lines, summary, board, last, shortfall)

    def gradient(self, inputs: Features, shortfall: Floats) -> "Network":
        """The slope, for each weight, of the mean cross-entropy against these shortfalls."""
        seen = self.forward(inputs)
        output = (seen.shortfall - shortfall)[None] / np.float32(len(shortfall))
        last = self.output.T * output * (seen.last > 0)
        board = self.last.T @ last * (seen.board > 0)
        summary = (self.board.T @ board)[:, None] / np.float32(GRID)
        lines = summary[_SLOT_UNITS : _SLOT_UNITS + _LINE_UNITS] * (seen.lines > 0)
        slots_by_line = (self.line.T @ _flat(lines)).reshape(seen.slots_by_line.shape) + summary[:_SLOT_UNITS]
        slots = _LINE_MEANS.T @ slots_by_line * (seen.slots > 0)
        errors = (slots, lines, board, last, output)
        sources = (inputs.slots, seen.slots_by_line, seen.summary, seen.board, seen.last)
        return Network(*(_flat(error) @ _flat(source).T for error, source in zip(errors, sources, strict=True)))
