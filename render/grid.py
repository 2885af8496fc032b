"""A window's cells as one sprite, with or without the letters and numbers beside them."""

from functools import lru_cache

from engine import Cell, Window
from render import tiles
from render.pen import Pen, Size
from render.spots import Spots
from render.sprites import Sprite, beside, blank, stack
from render.themes import Look

GUTTER = 34
"""The least room that the labels take, above and to the left of the cells."""


@lru_cache(maxsize=256)
def _label(look: Look, text: str, size: Size, x: float, y: float) -> Sprite:
    pen = Pen.on(look, size, look.table)
    pen.text(x, y, text, 30, look.label)
    return pen.sprite()


def bare_grid(look: Look, zoom: float, window: Window, spots: Spots) -> Sprite:
    cells, width = [tiles.tile(look, zoom, spots[cell]) for cell in window.cells()], len(window.columns)
    return stack(*[beside(*cells[start : start + width]) for start in range(0, len(cells), width)])


@lru_cache(maxsize=64)
def _table(look: Look, zoom: float, window: Window, size: Size) -> tuple[Sprite, int, int]:
    """An empty table with a window's labels, and the left and the top at which the cells belong."""
    width, height = tiles.pitch(zoom)
    left = (size[0] + GUTTER - width * len(window.columns)) // 2 - 2
    top = (size[1] + GUTTER - height * len(window.rows)) // 2 - 1
    numbers = [_label(look, str(row), (left, height), left - GUTTER / 2 + 1, 0.47 * height) for row in window.rows]
    letters = [_label(look, Cell(1, each).letter, (width, top), width / 2, top - GUTTER / 2) for each in window.columns]
    return blank(look, look.table, *size).under((stack(*numbers), 0, top), (beside(*letters), left, 0)), left, top


def labelled_grid(look: Look, zoom: float, window: Window, spots: Spots, size: Size) -> Sprite:
    """Put the cells and their labels in the middle of a table of this size."""
    table, left, top = _table(look, zoom, window, size)
    return table.under((bare_grid(look, zoom, window, spots), left, top))
