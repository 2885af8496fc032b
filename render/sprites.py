"""Rectangles of compressed pixels, which are stacked and set side by side until they make a PNG."""

import struct
import zlib
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from PIL import Image

from render import deflate
from render.deflate import STRIDE, WIDTH
from render.palette import indexed, palette_bytes
from render.themes import Colour, Look

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_ZLIB_HEADER = b"\x78\x01"
_NO_FILTER = deflate.PIXELS[:1]
_ADLER_MODULUS = 65521
# With the palette and the chunks' own bytes, this keeps a picture within 50 kB.
_LONGEST_STREAM = 49_500

Rows = tuple[bytes, ...]


class Sprite(NamedTuple):
    """Compressed rows, with the two sums from which a picture's Adler-32 follows without its pixels."""

    width: int
    height: int
    columns: tuple[tuple[Rows, ...], ...]
    """From left to right, each with its parts from the top down. Every pass over the rows costs, so they are joined
    as late as can be."""
    total: int
    """The sum of the pixel values."""
    moment: int
    """The sum of each pixel value times its offset, `y * STRIDE + x`."""

    @classmethod
    def of(cls, image: Image.Image) -> "Sprite":
        """The sprite of an image in a theme's palette."""
        padded = image.crop((0, 0, STRIDE, image.height)).tobytes()
        from_the_end, total = divmod(zlib.adler32(padded, 0), 1 << 16)
        rows = deflate.compressed_rows(image.tobytes(), image.width)
        return cls(*image.size, ((rows,),), total, len(padded) * total - from_the_end)


@lru_cache(maxsize=128)
def blank(look: Look, colour: Colour, width: int, height: int) -> Sprite:
    return Sprite.of(indexed(Image.new("RGB", (width, height), colour), look))


def _joined(columns: tuple[tuple[Rows, ...], ...]) -> Rows:
    return tuple(map(b"".join, zip(*map(chain.from_iterable, columns), strict=True)))


def stack(*sprites: Sprite) -> Sprite:
    """Sprites of one width, from the top down."""
    parts: tuple[Rows, ...] = ()
    width = sprites[0].width
    height = total = moment = 0
    for own_width, own_height, columns, own_total, own_moment in sprites:
        if own_width != width:
            raise ValueError(f"Cannot stack sprites that are {width} and {own_width} wide.")
        total += own_total
        moment += own_moment + own_total * STRIDE * height
        height += own_height
        parts += columns[0] if len(columns) == 1 else (_joined(columns),)
    return Sprite(width, height, (parts,), total, moment)


def beside(*sprites: Sprite) -> Sprite:
    """Sprites of one height, from left to right."""
    columns: tuple[tuple[Rows, ...], ...] = ()
    height = sprites[0].height
    width = total = moment = 0
    for own_width, own_height, own_columns, own_total, own_moment in sprites:
        if own_height != height:
            raise ValueError(f"Cannot join sprites that are {height} and {own_height} high.")
        total += own_total
        moment += own_moment + own_total * width
        width += own_width
        columns += own_columns
    return Sprite(width, height, columns, total, moment)


def _scanlines(picture: Sprite) -> bytes:
    """Each row's filter byte, and then its piece of each column."""
    step = 1 + len(picture.columns)
    pieces = [_NO_FILTER] * (step * picture.height)
    for start, column in enumerate(picture.columns, 1):
        for rows in column:
            stop = start + step * len(rows)
            pieces[start:stop:step] = rows
            start = stop
    return b"".join(pieces)


def _chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I4s", len(body), kind) + body + struct.pack(">I", zlib.crc32(body, zlib.crc32(kind)))


def png(picture: Sprite, look: Look) -> bytes:
    if picture.width != WIDTH:
        raise ValueError(f"A picture is {WIDTH} wide, not {picture.width}.")
    length = STRIDE * picture.height
    # Each row's filter byte puts the pixels one place further on.
    from_the_end = length + (length - 1) * picture.total - picture.moment
    adler = struct.pack(">HH", from_the_end % _ADLER_MODULUS, (1 + picture.total) % _ADLER_MODULUS)
    stream = b"".join((_ZLIB_HEADER, deflate.HEADER, _scanlines(picture), deflate.END, adler))
    if len(stream) > _LONGEST_STREAM:
        # Only the busiest boards come here. zlib takes longer, and saves about a third.
        stream = zlib.compress(zlib.decompress(stream), 2)
    eight_bit_palette = struct.pack(">IIBBBBB", WIDTH, picture.height, 8, 3, 0, 0, 0)
    chunks = ((b"IHDR", eight_bit_palette), (b"PLTE", palette_bytes(look)), (b"IDAT", stream), (b"IEND", b""))
    return b"".join((_SIGNATURE, *(_chunk(kind, body) for kind, body in chunks)))
