"""Rectangles of pixels that are drawn once, and then stacked and set side by side until they make a picture."""

from functools import lru_cache
from io import BytesIO
from typing import NamedTuple

from PIL import Image

from render.palette import indexed, palette_bytes
from render.themes import Colour, Look

WIDTH = 660
"""The width of every picture in a message."""
# On a line of 10 Mbit/s, higher levels take as long to compress as they save in sending. See docs/pictures.md.
_COMPRESSION_LEVEL = 3

_Pieces = tuple[tuple[Image.Image | int, int, int, int, int], ...]
"""Images, or palette indexes to fill with, each followed by its left, top, width and height."""


class Sprite(NamedTuple):
    """A layout of images in a theme's palette. No pixel is copied until the whole picture is put together."""

    width: int
    height: int
    pieces: _Pieces

    @classmethod
    def of(cls, image: Image.Image) -> "Sprite":
        """The sprite of an image in a theme's palette."""
        return cls(*image.size, ((image, 0, 0, *image.size),))

    def under(self, other: "Sprite", left: int, top: int) -> "Sprite":
        """This sprite with a smaller one laid over it."""
        return Sprite(self.width, self.height, self.pieces + _moved(other, left, top))

    def image(self, look: Look) -> Image.Image:
        image = Image.new("P", (self.width, self.height), None)
        for pixels, left, top, width, height in self.pieces:
            image.paste(pixels, (left, top, left + width, top + height))
        image.putpalette(palette_bytes(look))
        return image


def _moved(sprite: Sprite, right: int, down: int) -> _Pieces:
    return tuple([(pixels, left + right, top + down, wide, high) for pixels, left, top, wide, high in sprite.pieces])


@lru_cache(maxsize=256)
def blank(look: Look, colour: Colour, width: int, height: int) -> Sprite:
    index = indexed(Image.new("RGB", (1, 1), colour), look).tobytes()[0]
    return Sprite(width, height, ((index, 0, 0, width, height),))


def stack(*sprites: Sprite) -> Sprite:
    """Join sprites of one width, from the top down."""
    pieces: _Pieces = ()
    width, height = sprites[0].width, 0
    for sprite in sprites:
        if sprite.width != width:
            raise ValueError(f"Cannot stack sprites that are {width} and {sprite.width} wide.")
        pieces += _moved(sprite, 0, height)
        height += sprite.height
    return Sprite(width, height, pieces)


def beside(*sprites: Sprite) -> Sprite:
    """Join sprites of one height, from left to right."""
    pieces: _Pieces = ()
    width, height = 0, sprites[0].height
    for sprite in sprites:
        if sprite.height != height:
            raise ValueError(f"Cannot join sprites that are {height} and {sprite.height} high.")
        pieces += _moved(sprite, width, 0)
        width += sprite.width
    return Sprite(width, height, pieces)


def encoded(image: Image.Image) -> bytes:
    """An image as a PNG file."""
    file = BytesIO()
    image.save(file, "PNG", compress_level=_COMPRESSION_LEVEL)
    return file.getvalue()


def png(picture: Sprite, look: Look) -> bytes:
    return encoded(picture.image(look))
