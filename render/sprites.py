"""Rectangles of pixels that are drawn once, and then stacked and set side by side until they make a picture."""

from collections.abc import Sequence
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


class Sprite(NamedTuple):
    """A layout of images in a theme's palette. No pixel is copied until the whole picture is put together."""

    width: int
    height: int
    ground: Image.Image | int | None
    """An image, or a palette index to fill with. None means that the parts cover the whole sprite."""
    parts: Sequence[tuple["Sprite", int, int]] = ()
    """The sprites that lie over the ground, each with its left and top."""
    mask: Image.Image | None = None
    """If there is a mask, the ground shows only where the mask is set."""

    @classmethod
    def of(cls, image: Image.Image, mask: Image.Image | None = None) -> "Sprite":
        """The sprite of an image in a theme's palette."""
        return cls(*image.size, image, (), mask)

    def under(self, *parts: tuple["Sprite", int, int]) -> "Sprite":
        """This sprite with smaller ones laid over it."""
        return Sprite(self.width, self.height, self.ground, (*self.parts, *parts), self.mask)

    def image(self, look: Look) -> Image.Image:
        image = Image.new("P", (self.width, self.height), None)
        _paste(image, self, 0, 0)
        image.putpalette(palette_bytes(look))
        return image


def _paste(image: Image.Image, sprite: Sprite, left: int, top: int) -> None:
    width, height, ground, parts, mask = sprite
    if ground is not None:
        image.paste(ground, (left, top, left + width, top + height), mask)
    for part, right, down in parts:
        _paste(image, part, left + right, top + down)


@lru_cache(maxsize=256)
def blank(look: Look, colour: Colour, width: int, height: int) -> Sprite:
    return Sprite(width, height, indexed(Image.new("RGB", (1, 1), colour), look).tobytes()[0])


def stack(*sprites: Sprite) -> Sprite:
    """Join sprites of one width, from the top down."""
    width, height, parts = sprites[0].width, 0, []
    for sprite in sprites:
        if sprite.width != width:
            raise ValueError(f"Cannot stack sprites that are {width} and {sprite.width} wide.")
        parts.append((sprite, 0, height))
        height += sprite.height
    return Sprite(width, height, None, parts)


def beside(*sprites: Sprite) -> Sprite:
    """Join sprites of one height, from left to right."""
    width, height, parts = 0, sprites[0].height, []
    for sprite in sprites:
        if sprite.height != height:
            raise ValueError(f"Cannot join sprites that are {height} and {sprite.height} high.")
        parts.append((sprite, width, 0))
        width += sprite.width
    return Sprite(width, height, None, parts)


def encoded(image: Image.Image) -> bytes:
    """An image as a PNG file."""
    file = BytesIO()
    image.save(file, "PNG", compress_level=_COMPRESSION_LEVEL)
    return file.getvalue()


def png(picture: Sprite, look: Look) -> bytes:
    return encoded(picture.image(look))
