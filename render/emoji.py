"""The faces of the cells' buttons. Discord shows them about 20 pixels wide, so each has one large sign on it."""

import hashlib
from functools import cache
from typing import NamedTuple

from PIL import Image, ImageChops

from engine import CARDS, CELLS, CENTRE
from render import icons
from render.pen import Box, Pen, grown
from render.sprites import encoded
from render.themes import LOOKS, Colour, Theme

SIDE = 128
BACK, GAP = "back", "gap"

_LOOK = LOOKS[Theme.CLASSIC]
_TILE: Box = (0, 0, SIDE, SIDE)
_MIDDLE = SIDE / 2
_RANKS = tuple(dict.fromkeys(card.rank_name for card in CARDS))
_BLACK, _WHITE = (0, 0, 0), (255, 255, 255)
# This colour lies between those of Discord's dark and light buttons, so that it shows on both.
_GREY = (140, 144, 154)
_THUMBNAIL_ZOOM = 0.25


class Face(NamedTuple):
    sign: str
    """A rank, `BACK`, an empty cell's name, or `GAP` for an empty cell that can take no card."""
    losing: bool = False


FACES = (
    Face(GAP),
    *(
        Face(sign, losing)
        for sign in (*_RANKS, BACK, *(str(cell) for cell in CELLS if cell != CENTRE))
        for losing in (False, True)
    ),
)


def _sign(pen: Pen, sign: str, ink: Colour) -> None:
    """Draw a sign centred on the pen's origin, as large as a whole tile allows."""
    if sign == BACK:
        icons.four_squares(pen.at(0, 0, 33), ink)
    else:
        pen.text(0, 0, sign, 128 if len(sign) == 1 else 106 if sign in _RANKS else 94, ink)


def _tile(pen: Pen, sign: str) -> None:
    look = pen.look
    if sign in _RANKS:
        # Without a rim the paper would melt into a light button.
        pen.box(_TILE, look.spades, 24)
        pen.box(grown(_TILE, -4), look.paper, 20)
        _sign(pen.at(_MIDDLE, _MIDDLE), sign, look.spades)
    elif sign == BACK:
        pen.box(_TILE, look.pattern, 24)
        pen.box(grown(_TILE, -10), look.back, 15)
        _sign(pen.at(_MIDDLE, _MIDDLE), sign, look.white)
    else:
        # No card lies here, so the name stands on the bare button, which is blue, green or red in every theme.
        _sign(pen.at(_MIDDLE, _MIDDLE), sign, look.white)


def _warning(pen: Pen, sign: str) -> None:
    """Draw a losing cell's face as one warning triangle. A badge on a card would be a speck at this size."""
    look = pen.look
    pen.polygon(((64, 19), (109, 109), (19, 109)), look.gold, 19)
    if sign == BACK:
        pen.polygon(((64, 22), (107, 108), (21, 108)), look.back, 10)
        _sign(pen.at(_MIDDLE, 85, 0.72), sign, look.white)
    elif len(sign) == 1:
        _sign(pen.at(_MIDDLE, 80, 0.74), sign, look.spades)
    else:
        _sign(pen.at(_MIDDLE, 92, 0.68), sign, look.spades)


def _drawn(face: Face, ground: Colour, zoom: float = 1) -> Image.Image:
    pen = Pen.on(_LOOK, (SIDE, SIDE), ground, zoom)
    if face.sign == GAP:
        pen.disc(_MIDDLE, _MIDDLE, 13, _GREY)
    elif face.losing:
        _warning(pen, face.sign)
    else:
        _tile(pen, face.sign)
    return pen.rgb()


def emoji_png(face: Face) -> bytes:
    """A face as a PNG of 128 pixels square, on a clear ground."""
    # A pen cannot draw transparency, so that is worked out from the same drawing on black and on white.
    on_black, on_white = _drawn(face, _BLACK), _drawn(face, _WHITE)
    opacity = ImageChops.invert(ImageChops.subtract(on_white, on_black).convert("L"))
    return encoded(Image.merge("RGBa", (*on_black.split(), opacity)).convert("RGBA"))


@cache
def fingerprint(face: Face) -> str:
    """Six hex digits that change with the art. They come from a thumbnail, because every start needs all of them."""
    return hashlib.sha256(_drawn(face, _BLACK, _THUMBNAIL_ZOOM).tobytes()).hexdigest()[:6]
