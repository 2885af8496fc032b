"""The sprites of one cell: a frame, and the print that shows through it."""

from functools import lru_cache
from math import ceil, floor

from PIL import Image, ImageChops

from engine import MAX_HEIGHT, Card
from render import cards, icons
from render.palette import GHOST_FADE, indexed
from render.pen import Box, Pen, grown
from render.spots import Frame, Ring, Side, Spot
from render.sprites import Sprite
from render.themes import Colour, Look, mix

TILE = (115, 125)
LARGE, SMALL = 1.0, 0.8
"""The zooms at which four and five tiles fill the table."""

_CARD_AT = (9.5, 7)
_NAME_AT, _NAME_SIZE = (25, 39), (65, 33)
_EDGE = 3.6
_LEFT_BADGE, _RIGHT_BADGE = (9, 84), (87, 84)


def pitch(zoom: float) -> tuple[int, int]:
    return round(TILE[0] * zoom), round(TILE[1] * zoom)


def _card_box(zoom: float) -> tuple[int, int, int, int]:
    """The pixels of a tile that its top card lies on."""
    (x, y), (_, _, width, height) = _CARD_AT, cards.CARD
    return floor(zoom * x), floor(zoom * y), ceil(zoom * (x + width)), ceil(zoom * (y + height))


def _ground(look: Look, side: Side) -> Colour:
    return {Side.UP: look.paper, Side.DOWN: look.back, Side.GHOST: mix(look.paper, look.table, GHOST_FADE)}[side]


def _pen(look: Look, zoom: float, ground: Colour) -> Pen:
    return Pen.on(look, TILE, ground, zoom).at(*_CARD_AT)


def _lowered(by: float) -> Box:
    left, top, right, bottom = cards.CARD
    return left, top + by, right, bottom + by


def _ring(pen: Pen, ring: Ring, depth: float) -> None:
    look = pen.look
    left, top, right, bottom = grown(cards.CARD, 7)
    box = (left - 0.5, top, right + 0.5, min(bottom + depth, TILE[1] - _CARD_AT[1]))
    if ring is Ring.PENDING:
        pen.dashes(box, look.gold, 17, 5)
    elif ring is not Ring.NONE:
        colour = {Ring.PLACED: look.gold, Ring.COACH: look.coach, Ring.FAULT: look.danger}[ring]
        pen.outline(box, colour, 17, 5.5)


def _height(pen: Pen, height: int) -> None:
    reach = 6.5 * (height - 1)
    pen.box((38 - reach, 96, 58 + reach, 114), pen.look.shade, 9)
    for card in range(height):
        pen.disc(48 - reach + 13 * card, 105, 4.8, pen.look.white)


def _badges(pen: Pen, frame: Frame) -> None:
    if frame.ring is Ring.COACH:
        icons.bulb(pen.at(11, 84, 18))
    elif frame.flipped:
        icons.flip(pen.at(*_LEFT_BADGE, 15))
    if frame.losing:
        icons.warning(pen.at(85, 85, 16.5))
    elif frame.ring is Ring.FAULT:
        icons.loss(pen.at(*_RIGHT_BADGE, 15))
    elif frame.height == MAX_HEIGHT:
        icons.padlock(pen.at(*_RIGHT_BADGE, 15))


@lru_cache(maxsize=192)
def _pile_frame(look: Look, zoom: float, frame: Frame) -> tuple[Sprite, Image.Image]:
    """Draw a pile with a bare card on top. The second value is a mask of that card, without the badges on it."""
    pen = _pen(look, zoom, look.table)
    depth = _EDGE * (frame.height - 1)
    if frame.ring is Ring.NONE:
        pen.box(_lowered(depth + 4), look.shade, cards.CORNER)
    _ring(pen, frame.ring, depth)
    for covered in range(frame.height - 1, 0, -1):
        pen.box(_lowered(_EDGE * covered), look.edge, cards.CORNER)
        pen.box(_lowered(_EDGE * (covered - 1) + 1.1), look.shade, cards.CORNER)
    ground = _ground(look, frame.side)
    pen.box(cards.CARD, ground, cards.CORNER)
    if frame.height > 1:
        _height(pen, frame.height)
    _badges(pen, frame)
    image = pen.rgb()
    covered_up = ImageChops.difference(image, Image.new("RGB", image.size, ground)).convert("L").crop(_card_box(zoom))
    return Sprite.of(indexed(image, look)), covered_up.point([255] + [0] * 255, "1")


@lru_cache(maxsize=288)
def _print(look: Look, zoom: float, side: Side, card: Card | None) -> Image.Image:
    """Draw a card's face or back. A face-down card is given only for the memory aid, which shows its rank."""
    pen = _pen(look, zoom, look.back if side is Side.DOWN else look.paper)
    if card is None or side is Side.DOWN:
        cards.back(pen, card.rank_name if card else "")
    else:
        cards.front(pen, card)
    image = pen.rgb().crop(_card_box(zoom))
    if side is Side.GHOST:
        image = Image.blend(image, Image.new("RGB", image.size, look.table), GHOST_FADE)
    return indexed(image, look)


def _open_ground(look: Look) -> Colour:
    return mix(look.table, look.shade, 0.5)


@lru_cache(maxsize=64)
def _empty_frame(look: Look, zoom: float, frame: Frame, named: bool) -> Sprite:
    pen = _pen(look, zoom, look.table)
    if named:
        pen.box(grown(cards.CARD, -2), _open_ground(look), cards.CORNER)
        if frame.ring is Ring.NONE:
            pen.dashes(grown(cards.CARD, -1), look.danger if frame.losing else look.label, 13, 3)
    else:
        pen.disc(48, 51, 5, look.faint)
    _ring(pen, frame.ring, 0)
    _badges(pen, frame)
    return pen.sprite()


@lru_cache(maxsize=512)
def _name(look: Look, zoom: float, name: str) -> Sprite:
    pen = Pen.on(look, _NAME_SIZE, _open_ground(look), zoom)
    pen.text(32.5, 17, name, 38, look.label)
    return pen.sprite()


@lru_cache(maxsize=512)
def tile(look: Look, zoom: float, spot: Spot) -> Sprite:
    frame, card, name = spot
    if frame.height:
        (pile, bare), (left, top, _, _) = _pile_frame(look, zoom, frame), _card_box(zoom)
        return pile.under((Sprite.of(_print(look, zoom, frame.side, card), bare), left, top))
    empty = _empty_frame(look, zoom, frame, bool(name))
    x, y = _NAME_AT
    return empty.under((_name(look, zoom, name), round(zoom * x), round(zoom * y))) if name else empty
