"""The town's restaurants, each the size of a card: lit under an awning when open, shuttered when closed."""

from engine import Card
from render import icons
from render.pen import Pen
from render.themes import Colour

_STRIPES = 7


def _awning(pen: Pen, colour: Colour, other: Colour) -> None:
    width = 96 / _STRIPES
    pen.box((0, 0, 96, 22), colour, 11)
    pen.box((0, 19, 96, 30), pen.look.paper)
    for stripe in range(_STRIPES):
        pen.disc(width * (stripe + 0.5), 20, width / 2, pen.look.edge)
    for stripe in range(_STRIPES):
        left, cloth = width * stripe, other if stripe % 2 else colour
        pen.disc(left + width / 2, 17, width / 2, cloth)
        if stripe % 2:
            top = 48 + (left - 48) * 0.84
            pen.polygon(((top, 0), (top + width * 0.84, 0), (left + width, 17), (left, 17)), cloth)


def open_restaurant(pen: Pen, card: Card) -> None:
    look = pen.look
    ink = look.ink(card.suit)
    pen.box((0, 80, 96, 102), ink, 11)
    pen.box((0, 79, 96, 91), ink)
    _awning(pen, ink, look.white)
    pen.text(48, 53, card.rank_name, 60, ink)
    icons.suit(pen.at(48, 89, 7.5), card.suit, look.white)
    for x in (10, 66):
        for pane in (x, x + 11):
            pen.box((pane, 84, pane + 9, 95), look.gold, 2)


def closed_restaurant(pen: Pen, remembered: str) -> None:
    look = pen.look
    pen.box((7, 14, 89, 96), look.shade, 3)
    for slat in range(7):
        top = 19 + 11 * slat
        pen.box((9, top, 87, top + 8.5), look.back, 1.5)
    pen.box((3, 4, 93, 17), look.pattern, 6)
    for x in (18, 42, 66):
        pen.box((x, 4, x + 12, 17), look.faint)
    if remembered:
        pen.box((17, 27, 79, 79), look.pattern, 10)
        pen.box((19, 29, 77, 77), look.shade, 8)
        pen.text(48, 53, remembered, 46, look.white)
        return
    pen.line(((33, 42), (48, 25), (63, 42)), look.pattern, 2.5)
    pen.box((24, 39, 72, 77), look.pattern, 9)
    pen.box((26.5, 41.5, 69.5, 74.5), look.shade, 7)
    pen.disc(46, 58, 12, look.label)
    pen.disc(52, 54, 10, look.shade)
    icons.star(pen.at(58, 54, 4.5), look.label)
