"""Pastes a window's cells, and the letters and numbers beside them."""

from functools import lru_cache

from PIL import Image

from engine import Cell, Window
from render import tiles
from render.pen import Pen
from render.spots import Spots
from render.themes import Look

GUTTER = 34
"""The room that the labels take, above and to the left of the cells."""


@lru_cache(maxsize=64)
def label(look: Look, text: str) -> Image.Image:
    pen = Pen.on(look, (GUTTER, GUTTER), look.table)
    pen.text(GUTTER / 2, GUTTER / 2, text, 30, look.label)
    return pen.sprite()


def paste_labels(canvas: Image.Image, look: Look, zoom: float, corner: tuple[int, int], window: Window) -> None:
    (left, top), (width, height) = corner, tiles.pitch(zoom)
    for across, column in enumerate(window.columns):
        canvas.paste(label(look, Cell(1, column).letter), (left + across * width + (width - GUTTER) // 2, top - GUTTER))
    for down, row in enumerate(window.rows):
        canvas.paste(label(look, str(row)), (left - GUTTER, top + down * height + (height - GUTTER) // 2 - 4))


def paste_cells(
    canvas: Image.Image, look: Look, zoom: float, corner: tuple[int, int], window: Window, spots: Spots
) -> None:
    (left, top), (width, height) = corner, tiles.pitch(zoom)
    for (row, column), (frame, card, name) in spots.items():
        x, y = left + (column - window.columns.start) * width, top + (row - window.rows.start) * height
        box = (x, y, x + width, y + height)
        if frame.height:
            image, blank = tiles.pile_frame(look, zoom, frame)
            canvas.paste(image, box)
            canvas.paste(tiles.card_print(look, zoom, frame.side, card), box, blank)
        else:
            canvas.paste(tiles.empty_cell(look, zoom, frame, name), box)
