"""Smooth shapes and text. Pillow draws jagged edges, so a pen draws large and shrinks the result."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from PIL import Image, ImageDraw

from render.font import font
from render.palette import indexed
from render.sprites import Sprite, encoded
from render.themes import Colour, Look

Point = tuple[float, float]
Box = tuple[float, float, float, float]
Size = tuple[int, int]

_LARGE_SHEET = 100_000
"""A sheet of more pixels than this is drawn at twice its size, and a smaller one at three times, to bound memory."""
_DIGIT_HEIGHT = 0.7


def polar(radius: float, degrees: float, centre: Point = (0, 0)) -> Point:
    """A point on a circle, clockwise from the right."""
    angle = math.radians(degrees)
    return centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)


def arc(radius: float, start: float, end: float, centre: Point = (0, 0)) -> list[Point]:
    return [polar(radius, start + (end - start) * step / 12, centre) for step in range(13)]


def grown(box: Box, by: float) -> Box:
    left, top, right, bottom = box
    return left - by, top - by, right + by, bottom + by


@dataclass(frozen=True)
class Pen:
    """A pen draws on a sheet, with its own origin and its own unit of length."""

    look: Look
    _sheet: Image.Image
    _draw: ImageDraw.ImageDraw
    _times_larger: int
    _scale: float
    _origin: Point = (0, 0)

    @classmethod
    def on(cls, look: Look, size: Size, ground: Colour, zoom: float = 1) -> "Pen":
        """A pen on a new sheet of `size` units, at `zoom` pixels a unit."""
        width, height = (round(side * zoom) for side in size)
        times = 2 if width * height > _LARGE_SHEET else 3
        sheet = Image.new("RGB", (width * times, height * times), ground)
        return cls(look, sheet, ImageDraw.Draw(sheet), times, zoom * times)

    def at(self, x: float, y: float, scale: float = 1) -> "Pen":
        """A pen on the same sheet, with its origin at (x, y) and its units `scale` times as long."""
        return Pen(self.look, self._sheet, self._draw, self._times_larger, self._scale * scale, self._point((x, y)))

    def rgb(self) -> Image.Image:
        return self._sheet.reduce(self._times_larger)

    def in_palette(self) -> Image.Image:
        return indexed(self.rgb(), self.look)

    def png(self) -> bytes:
        return encoded(self.in_palette())

    def sprite(self) -> Sprite:
        return Sprite.of(self.in_palette())

    def _point(self, point: Point) -> tuple[int, int]:
        return round(self._origin[0] + point[0] * self._scale), round(self._origin[1] + point[1] * self._scale)

    def _corners(self, box: Box) -> tuple[int, int, int, int]:
        (left, top), (right, bottom) = self._point(box[:2]), self._point(box[2:])
        return left, top, max(left, right - 1), max(top, bottom - 1)

    def _length(self, length: float) -> int:
        return max(1, round(length * self._scale))

    def box(self, box: Box, colour: Colour, radius: float = 0) -> None:
        left, top, right, bottom = corners = self._corners(box)
        # Some versions of Pillow refuse a radius that leaves a side no straight part.
        widest = max(0, min(right - left, bottom - top) // 2 - 1)
        self._draw.rounded_rectangle(corners, min(widest, round(radius * self._scale)), colour)

    def outline(self, box: Box, colour: Colour, radius: float, width: float) -> None:
        """Draw a border on the inside of the box."""
        self._draw.rounded_rectangle(self._corners(box), self._length(radius), None, colour, self._length(width))

    def dashes(self, box: Box, colour: Colour, radius: float, width: float) -> None:
        """Draw a broken border on the inside of the box: its four corners, and two dashes on each side."""
        left, top, right, bottom = grown(box, -radius)
        centres = ((right, bottom), (left, bottom), (left, top), (right, top))
        bends = [arc(radius - width / 2, 90 * turn, 90 * turn + 90, centre) for turn, centre in enumerate(centres)]
        for bend, following in pairwise([*bends, bends[0]]):
            self.line(bend, colour, width)
            (x, y), (next_x, next_y) = bend[-1], following[0]
            for dash in ((0.19, 0.405), (0.595, 0.81)):
                self.line([(x + (next_x - x) * part, y + (next_y - y) * part) for part in dash], colour, width)

    def disc(self, x: float, y: float, radius: float, colour: Colour) -> None:
        self._draw.ellipse(self._corners(grown((x, y, x, y), radius)), colour)

    def polygon(self, points: Iterable[Point], colour: Colour, rounding: float = 0) -> None:
        """Draw a filled shape, grown by `rounding` to soften its corners."""
        corners = list(points)
        self._draw.polygon([self._point(point) for point in corners], colour)
        if rounding:
            self.line([*corners, corners[0]], colour, 2 * rounding)

    def line(self, points: Sequence[Point], colour: Colour, width: float) -> None:
        """Draw a line with round ends and joints."""
        pixels = [self._point(point) for point in points]
        reach = self._length(width) // 2
        self._draw.line(pixels, colour, 2 * reach + 1)
        for x, y in pixels:
            self._draw.ellipse((x - reach, y - reach, x + reach, y + reach), colour)

    def text(self, x: float, y: float, text: str, size: float, colour: Colour) -> None:
        """Draw digits and capitals, centred on (x, y)."""
        baseline = self._point((x, y + size * _DIGIT_HEIGHT / 2))
        self._draw.text(baseline, text, colour, font(self._length(size)), anchor="ms")
