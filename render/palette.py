"""One fixed palette for each theme, so that a picture is put together and stored at one byte a pixel."""

import math
import struct
import threading
import zlib
from functools import cache
from itertools import chain

from PIL import Image

from render.themes import Colour, Look, mix

# Pillow matches colours at six bits a channel, so a blend any closer than this could stand in for a flat colour.
_APART = 12
_SIGNATURE = b"\x89PNG\r\n\x1a\n"
# Pillow fills in a palette's look-up table as it goes, with the GIL released.
_LOOKING_UP = threading.Lock()


def _blends(look: Look) -> list[Colour]:
    """The colours of smooth edges, those that matter most first."""
    grounds = (look.paper, look.table, look.shade, look.gold, look.back)
    return [
        mix(ground, colour, share)
        for share in (0.5, 0.25, 0.75, 0.125, 0.875)
        for ground in grounds
        for colour in look.colours()
    ]


@cache
def _palette(look: Look) -> Image.Image:
    colours = look.colours()
    for blend in _blends(look):
        if len(colours) < 256 and all(math.dist(blend, colour) >= _APART for colour in colours):
            colours.append(blend)
    image = Image.new("P", (1, 1))
    image.putpalette(bytes(chain.from_iterable(colours)))
    return image


def indexed(image: Image.Image, look: Look) -> Image.Image:
    """An RGB image in the theme's palette."""
    with _LOOKING_UP:
        return image.quantize(palette=_palette(look), dither=Image.Dither.NONE)


def _chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I4s", len(body), kind) + body + struct.pack(">I", zlib.crc32(body, zlib.crc32(kind)))


def png(image: Image.Image) -> bytes:
    """A palette image as a PNG. Pillow's writer tries filters on each row, which flat art does not repay."""
    # The column of zeros that the crop adds is each row's "no filter" byte.
    rows = image.crop((-1, 0, *image.size)).tobytes()
    packer = zlib.compressobj(1, strategy=zlib.Z_RLE)
    return b"".join(
        (
            _SIGNATURE,
            _chunk(b"IHDR", struct.pack(">IIBBBBB", *image.size, 8, 3, 0, 0, 0)),
            _chunk(b"PLTE", bytes(image.getpalette() or ())),
            _chunk(b"IDAT", packer.compress(rows) + packer.flush()),
            _chunk(b"IEND", b""),
        )
    )
