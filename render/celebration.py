"""The setting of a won game: a sunburst, confetti, and a trophy over the score."""

import random
from functools import lru_cache

from PIL import Image

from engine import BEST_SCORE
from render import icons
from render.pen import Box, Pen, Size, grown, polar
from render.themes import Look, mix

GRID_CORNER = (64, 88)
SCORE_CORNER = (488, 300)
_TABLE: Box = (26, 48, 448, 502)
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
def backdrop(look: Look, size: Size) -> Image.Image:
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
    return pen.sprite()


@lru_cache(maxsize=32)
def score_sprite(look: Look, score: int) -> Image.Image:
    pen = Pen.on(look, (136, 116), look.shade)
    pen.text(68, 42, str(score), 100, look.white)
    pen.text(68, 100, f"/{BEST_SCORE}", 28, look.gold)
    return pen.sprite()
