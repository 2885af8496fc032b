"""The setting of a won game: a sunburst, confetti, and a trophy over the score."""

import random
from functools import lru_cache

from engine import BEST_SCORE
from render import icons
from render.pen import Box, Pen, Size, grown, polar
from render.sprites import Sprite, beside, stack
from render.themes import Look, mix

GRID_SIZE = (408, 438)
_GRID = (32, 56, 440, 494)
_SCORE = (488, 300, 624, 416)
_TABLE: Box = (24, 48, 448, 502)
_PLAQUE: Box = (474, 140, 638, 430)
_RAYS = 28


def _confetti(pen: Pen, size: Size) -> None:
    look = pen.look
    colours = (look.white, look.danger, look.coach, look.table, look.back, look.white)
    # Only random() is promised to give the same numbers in every version of Python.
    chance = random.Random(4).random
    for piece, (x, y) in enumerate((x, y) for x in range(10, size[0], 43) for y in range(16, size[1], 43)):
        spot = pen.at(x + 26 * chance() - 13, y + 26 * chance() - 13)
        colour, turn = colours[int(chance() * len(colours))], 180 * chance()
        if piece % 4 == 0:
            icons.star(spot.at(0, 0, 11), look.white)
        elif piece % 4 == 1:
            spot.disc(0, 0, 5, colour)
        else:
            spot.polygon((polar(9, turn + corner) for corner in (-25, 25, 155, 205)), colour)


@lru_cache(maxsize=3)
def surround(look: Look, size: Size) -> tuple[Sprite, ...]:
    """The setting, cut into the pieces that lie round the grid and round the score."""
    pen = Pen.on(look, size, look.gold)
    sun = (556, 230)
    for ray in range(_RAYS):
        start = 360 * ray / _RAYS
        pen.polygon((sun, polar(900, start, sun), polar(900, start + 180 / _RAYS, sun)), look.amber)
    _confetti(pen, size)
    for box, colour in ((_TABLE, look.table), (_PLAQUE, look.shade)):
        pen.at(0, 6).box(grown(box, 5), mix(look.gold, look.shade, 0.5), 27)
        pen.box(grown(box, 5), look.white, 27)
        pen.box(box, colour, 22)
    icons.trophy(pen.at(556, 228, 62))
    image = pen.in_palette()
    _, top, right, bottom = _GRID
    pieces = _around((0, 0, *size), _GRID)[:3] + _around((right, top, size[0], bottom), _SCORE)
    return tuple(Sprite.of(image.crop(piece)) for piece in pieces)


def _around(outer: Box, inner: Box) -> tuple[Box, ...]:
    """The parts of one box that lie above, below, to the left and to the right of another."""
    left, top, right, bottom = outer
    inner_left, inner_top, inner_right, inner_bottom = inner
    return (
        (left, top, right, inner_top),
        (left, inner_bottom, right, bottom),
        (left, inner_top, inner_left, inner_bottom),
        (inner_right, inner_top, right, inner_bottom),
    )


@lru_cache(maxsize=32)
def _score(look: Look, score: int) -> Sprite:
    pen = Pen.on(look, (136, 116), look.shade)
    pen.text(68, 42, str(score), 100, look.white)
    pen.text(68, 100, f"/{BEST_SCORE}", 28, look.gold)
    return pen.sprite()


def celebrated(look: Look, size: Size, grid: Sprite, score: int) -> Sprite:
    """A grid of `GRID_SIZE` and its score in their setting."""
    top, bottom, margin, above, below, left, right = surround(look, size)
    return stack(top, beside(margin, grid, stack(above, beside(left, _score(look, score), right), below)), bottom)
