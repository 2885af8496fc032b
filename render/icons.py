"""Suits and signs. Each is drawn round its pen's origin, and reaches about one unit from it."""

import math

from engine import Suit
from render.pen import Pen, Point, arc, polar
from render.themes import Colour


def _curve(start: Point, first: Point, second: Point, end: Point) -> list[Point]:
    """A cubic Bézier curve."""
    points = []
    for step in range(13):
        t = step / 12
        weights = ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3)
        x, y = (
            math.fsum(w * p[axis] for w, p in zip(weights, (start, first, second, end), strict=True)) for axis in (0, 1)
        )
        points.append((x, y))
    return points


def _mirrored(half: list[Point]) -> list[Point]:
    return half + [(-x, y) for x, y in reversed(half)]


_HEART = _mirrored(
    _curve((0, -0.48), (0.18, -1.1), (1, -1.05), (1, -0.32)) + _curve((1, -0.32), (1, 0.2), (0.35, 0.55), (0, 0.98))
)
_SPADE = [(0.95 * x, -0.82 * y - 0.24) for x, y in _HEART]
_STEM = _mirrored(_curve((0.08, 0), (0.08, 0.6), (0.2, 0.85), (0.42, 1)))
_DIAMOND = _mirrored(
    _curve((0, -1.08), (0.25, -0.65), (0.5, -0.3), (0.86, 0)) + _curve((0.86, 0), (0.5, 0.3), (0.25, 0.65), (0, 1.08))
)
_CUP = _mirrored([(0.6, -0.9), *_curve((0.6, -0.5), (0.6, 0), (0.35, 0.2), (0.12, 0.28)), (0.12, 0.55), (0.3, 0.7)])


def suit(pen: Pen, which: Suit, colour: Colour) -> None:
    match which:
        case Suit.HEARTS:
            pen.polygon(_HEART, colour)
        case Suit.DIAMONDS:
            pen.polygon(_DIAMOND, colour)
        case Suit.SPADES:
            pen.polygon(_SPADE, colour)
            pen.polygon(_STEM, colour)
        case Suit.CLUBS:
            for x, y, radius in ((0, -0.55, 0.47), (-0.54, 0.2, 0.47), (0.54, 0.2, 0.47), (0, 0, 0.25)):
                pen.disc(x, y, radius, colour)
            pen.polygon(_STEM, colour)


def _badge(pen: Pen, colour: Colour) -> None:
    pen.disc(0, 0, 1.12, pen.look.shade)
    pen.disc(0, 0, 0.98, colour)


def flip(pen: Pen) -> None:
    """Two arrows that chase each other."""
    _badge(pen, pen.look.gold)
    for turn in (0, 180):
        pen.line(arc(0.52, turn + 195, turn + 295), pen.look.shade, 0.22)
        head = (polar(0.18, turn + 295), polar(0.86, turn + 298), polar(0.6, turn + 352))
        pen.polygon(head, pen.look.shade)


def bulb(pen: Pen) -> None:
    """The coach's sign."""
    ink = pen.look.shade
    _badge(pen, pen.look.coach)
    pen.disc(0, -0.22, 0.5, ink)
    pen.polygon(((-0.4, 0.05), (0.4, 0.05), (0.22, 0.42), (-0.22, 0.42)), ink)
    pen.box((-0.2, 0.52, 0.2, 0.72), ink, 0.1)
    pen.line(arc(0.27, 190, 265, (0, -0.22)), pen.look.coach, 0.11)


def player(pen: Pen) -> None:
    _badge(pen, pen.look.gold)
    pen.disc(0, -0.32, 0.31, pen.look.shade)
    pen.polygon(arc(0.48, 180, 360, (0, 0.58)), pen.look.shade, 0.04)


def padlock(pen: Pen) -> None:
    look = pen.look
    pen.disc(0, 0, 1.12, look.shade)
    pen.line([(-0.33, 0), *arc(0.33, 180, 360, (0, -0.36)), (0.33, 0)], look.white, 0.19)
    pen.box((-0.58, -0.15, 0.58, 0.66), look.white, 0.14)
    pen.disc(0, 0.24, 0.15, look.shade)


def warning(pen: Pen) -> None:
    look = pen.look
    corners = ((0, -0.78), (0.84, 0.66), (-0.84, 0.66))
    pen.polygon(corners, look.shade, 0.3)
    pen.polygon(corners, look.danger, 0.17)
    pen.line(((0, -0.38), (0, 0.12)), look.white, 0.25)
    pen.disc(0, 0.51, 0.15, look.white)


def cross(pen: Pen, colour: Colour, width: float) -> None:
    for side in (-1, 1):
        pen.line(((-1, side), (1, -side)), colour, width)


def loss(pen: Pen) -> None:
    _badge(pen, pen.look.danger)
    cross(pen.at(0, 0, 0.36), pen.look.white, 0.7)


def no_entry(pen: Pen) -> None:
    _badge(pen, pen.look.danger)
    pen.box((-0.64, -0.18, 0.64, 0.18), pen.look.white, 0.08)


def star(pen: Pen, colour: Colour | None = None) -> None:
    corners = (polar(0.45 if point % 2 else 0.9, 36 * point - 90) for point in range(10))
    pen.polygon(corners, colour or pen.look.gold, 0.1)


def perfect(pen: Pen) -> None:
    """The sign of a perfect game."""
    pen.disc(0, 0, 1.12, pen.look.shade)
    star(pen.at(0, 0.03, 0.85))


def trophy(pen: Pen) -> None:
    look = pen.look
    for side in (-1, 1):
        handle = _curve((0.6 * side, -0.66), (1.1 * side, -0.8), (1.05 * side, -0.1), (0.4 * side, 0))
        pen.line(handle, look.amber, 0.14)
    pen.polygon(_CUP, look.gold)
    pen.box((-0.68, -0.98, 0.68, -0.8), look.amber, 0.08)
    pen.box((-0.5, 0.68, 0.5, 0.96), look.amber, 0.08)
    star(pen.at(0, -0.34, 0.32), look.white)


def four_squares(pen: Pen, colour: Colour) -> None:
    """The game's emblem."""
    for x in (-1, 0.12):
        for y in (-1, 0.12):
            pen.box((x, y, x + 0.88, y + 0.88), colour, 0.2)
