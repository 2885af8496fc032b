"""The town's restaurants, each the size of a card: lit under an awning when open, shuttered when closed."""

from engine import Card
from render import icons
from render.pen import Pen, arc
from render.themes import Colour

_STRIPES = 7
_STRIPE = 96 / _STRIPES


def _awning(pen: Pen, colour: Colour) -> None:
    look = pen.look
    pen.box((0, 0, 96, 30), colour, 11)
    pen.box((0, 18, 96, 31), look.paper)
    for stripe in range(_STRIPES):
        pen.disc(_STRIPE * (stripe + 0.5), 21, _STRIPE / 2, look.edge)
    for stripe in range(_STRIPES):
        # The three in the middle are one colour, as a ground for the suit.
        left, white = _STRIPE * stripe, stripe in (1, _STRIPES - 2)
        pen.disc(left + _STRIPE / 2, 18, _STRIPE / 2, look.white if white else colour)
        if white:
            top = 48 + (left - 48) * 0.86
            pen.polygon(((top, 0), (top + _STRIPE * 0.86, 0), (left + _STRIPE, 18), (left, 18)), look.white)


def _cutlery(pen: Pen) -> None:
    colour = pen.look.edge
    for x in (6, 10, 14):
        pen.box((x - 1, 39, x + 1, 51), colour)
    pen.polygon(arc(5, 0, 180, (10, 50)), colour)
    pen.polygon([(88, 39), (88, 58), (81.5, 58), *arc(6.5, 180, 270, (88, 45.5))], colour)
    for handle in (10, 86.5):
        pen.line(((handle, 54), (handle, 76)), colour, 3.2)


def open_restaurant(pen: Pen, card: Card) -> None:
    look = pen.look
    ink = look.ink(card.suit)
    # A rim of bare paper, which a tile's smooth edge is blended with.
    pen = pen.at(2, 2.1, 92 / 96)
    pen.box((0, 76, 96, 102), ink, 11)
    pen.box((0, 75, 96, 89), look.paper)
    pen.box((0, 86, 96, 90), look.edge)
    _awning(pen, ink)
    icons.suit(pen.at(48, 11.5, 8), card.suit, look.white)
    _cutlery(pen)
    pen.text(48, 57, card.rank_name, 64, ink)


def closed_restaurant(pen: Pen, remembered: str) -> None:
    look = pen.look
    for slat in range(7):
        pen.box((6, 26 + 10 * slat, 90, 28.5 + 10 * slat), look.faint)
    pen.outline((0, 0, 96, 102), look.pattern, 11, 4)
    pen.box((0, 0, 96, 22), look.pattern, 11)
    pen.box((4, 16, 92, 22), look.shade)
    if remembered:
        pen.box((16, 31, 80, 83), look.shade, 9)
        pen.text(48, 57, remembered, 46, look.white)
        return
    pen.line(((33, 42), (48, 26), (63, 42)), look.shade, 2.5)
    pen.box((22, 39, 74, 79), look.shade, 9)
    pen.disc(42, 60, 12.5, look.label)
    pen.disc(49, 55, 10.5, look.shade)
    pen.line(((56, 49), (65, 49), (56, 59), (65, 59)), look.label, 2.8)
