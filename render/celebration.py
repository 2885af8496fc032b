"""The background of a won game: a sunburst, confetti, and a trophy over the score."""

import random
from functools import lru_cache
from itertools import product

from engine import BEST_SCORE
from render import icons
from render.pen import Box, Pen, Point, Size, grown, polar
from render.sprites import Sprite, beside, stack
from render.themes import Colour, Look, mix

GRID_SIZE = (408, 438)
_GRID = (32, 56, 440, 494)
_SCORE = (488, 300, 624, 416)
_TABLE: Box = (24, 48, 448, 502)
_PLAQUE: Box = (474, 140, 638, 430)


def sunburst(pen: Pen, sun: Point, colour: Colour, rays: int = 18) -> None:
    for ray in range(rays):
        start = 360 * (ray - 0.25) / rays - 90
        pen.polygon((sun, polar(900, start, sun), polar(900, start + 180 / rays, sun)), colour)


def confetti(pen: Pen, area: Box, seed: int, bright: Colour, apart: int = 56) -> None:
    """Draw stars, dots and strips, about `apart` from each other. The stars have the colour `bright`."""
    colours = (bright, pen.look.danger, pen.look.coach, pen.look.white)
    left, top, right, bottom = map(int, area)
    # Only random() is promised to give the same numbers in every version of Python.
    chance = random.Random(seed).random
    for x, y in product(range(left, right, apart), range(top, bottom, apart)):
        spot = pen.at(x + 0.6 * apart * (chance() - 0.5), y + 0.6 * apart * (chance() - 0.5))
        colour, turn, shape = colours[int(chance() * len(colours))], 180 * chance(), chance()
        if shape < 0.25:
            icons.star(spot.at(0, 0, 10), bright)
        elif shape < 0.45:
            spot.disc(0, 0, 4.5, colour)
        else:
            spot.polygon((polar(8, turn + corner) for corner in (-25, 25, 155, 205)), colour)


@lru_cache(maxsize=3)
def surround(look: Look, size: Size) -> tuple[Sprite, ...]:
    """Draw the background, cut into the pieces that lie round the grid and round the score."""
    pen = Pen.on(look, size, look.gold)
    sunburst(pen, (556, 230), look.amber, rays=28)
    confetti(pen, (10, 16, *size), 4, look.white, apart=43)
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
    """Put a grid of `GRID_SIZE` and its score on the background of a won game."""
    top, bottom, margin, above, below, left, right = surround(look, size)
    return stack(top, beside(margin, grid, stack(above, beside(left, _score(look, score), right), below)), bottom)
