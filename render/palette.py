"""One fixed palette for each theme, so that a picture is put together and stored at one byte a pixel."""

import math
import threading
from functools import cache
from itertools import chain

from PIL import Image

from engine import Suit
from render.themes import Colour, Look, mix

GHOST_FADE = 0.3
"""How far a previewed card fades into the table."""
# Blends any closer than this look alike on a phone, and only break up the runs that make a picture small.
_APART = 24
# A lock is needed, because Pillow fills in a palette's look-up table as it goes, with the GIL released.
_LOOKING_UP = threading.Lock()


def _blends(look: Look) -> list[Colour]:
    """The colours of a previewed card and of smooth edges. A phone shrinks a picture, so an edge needs one step."""
    grounds = (look.paper, look.table, look.shade, look.gold, look.back)
    ghosts = [mix(colour, look.table, GHOST_FADE) for colour in (look.paper, *map(look.ink, Suit))]
    return ghosts + [mix(ground, colour, 0.5) for ground in grounds for colour in look.colours()]


def _colours(look: Look) -> list[Colour]:
    colours = look.colours()
    for blend in _blends(look):
        if all(math.dist(blend, colour) >= _APART for colour in colours):
            colours.append(blend)
    return colours


@cache
def _palette(look: Look) -> Image.Image:
    image = Image.new("P", (1, 1))
    image.putpalette(palette_bytes(look))
    return image


def indexed(image: Image.Image, look: Look) -> Image.Image:
    """An RGB image in the theme's palette."""
    with _LOOKING_UP:
        return image.quantize(palette=_palette(look), dither=Image.Dither.NONE)


@cache
def palette_bytes(look: Look) -> bytes:
    return bytes(chain.from_iterable(_colours(look)))
