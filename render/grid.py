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


def _columns(look: Look, zoom: float, window: Window, spots: Spots) -> list[Sprite]:
    return [
        stack(*[tiles.tile(look, zoom, spots[Cell(row, column)]) for row in window.rows]) for column in window.columns
    ]


def _framed(look: Look, columns: list[Sprite], size: Size) -> Sprite:
    """Put the columns in the top left corner of a table of this size."""
    width, height = size
    spare = width - sum(column.width for column in columns)
    lengthened = (stack(column, blank(look, look.table, column.width, height - column.height)) for column in columns)
    return beside(*lengthened, blank(look, look.table, spare, height))


def bare_grid(look: Look, zoom: float, window: Window, spots: Spots) -> Sprite:
    return beside(*_columns(look, zoom, window, spots))


def labelled_grid(look: Look, zoom: float, window: Window, spots: Spots, size: Size) -> Sprite:
    """Put the cells and their labels in the middle of a table of this size."""
    width, height = tiles.pitch(zoom)
    left = (size[0] + GUTTER - width * len(window.columns)) // 2 - 2
    top = (size[1] + GUTTER - height * len(window.rows)) // 2 - 1
    numbers = [_label(look, str(row), (left, height), left - GUTTER / 2 + 1, 0.47 * height) for row in window.rows]
    columns = [stack(blank(look, look.table, left, top), *numbers)]
    for column, cells in zip(window.columns, _columns(look, zoom, window, spots), strict=True):
        letter = _label(look, Cell(1, column).letter, (width, top), width / 2, top - GUTTER / 2)
        columns.append(stack(letter, cells))
    return _framed(look, columns, size)
