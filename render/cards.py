"""Draws the faces and the backs of cards, in units in which a card is 96 by 102."""

from engine import Card
from render import icons, town
from render.pen import Box, Pen, grown
from render.themes import Theme

CARD: Box = (0, 0, 96, 102)
CORNER = 11
_MIDDLE = (48, 51)


def front(pen: Pen, card: Card) -> None:
    """Print a card's face on its paper."""
    if pen.look.theme is Theme.TOWN:
        town.open_restaurant(pen, card)
        return
    ink = pen.look.ink(card.suit)
    pen.text(48, 35, card.rank_name, 70, ink)
    icons.suit(pen.at(48, 80, 13), card.suit, ink)


def back(pen: Pen, remembered: str = "") -> None:
    """Print a card's back on its ground, with a rank on it if one is given."""
    look = pen.look
    if look.theme is Theme.TOWN:
        town.closed_restaurant(pen, remembered)
        return
    if look.theme is Theme.CONTRAST:
        _stripes(pen)
    else:
        _lattice(pen)
    pen.outline(grown(CARD, -4), look.pattern, 8, 3)
    if remembered:
        pen.box((16, 23, 80, 79), look.pattern, 16)
        pen.box((18.5, 25.5, 77.5, 76.5), look.back, 13.5)
        pen.text(*_MIDDLE, remembered, 48, look.white)
    else:
        pen.disc(*_MIDDLE, 25, look.pattern)
        pen.disc(*_MIDDLE, 22.5, look.back)
        icons.four_squares(pen.at(*_MIDDLE, 12.5), look.white)


def _lattice(pen: Pen) -> None:
    for row in range(-3, 4):
        for column in range(-3, 4):
            if (row + column) % 2 == 0:
                x, y = 48 + 10.5 * column, 51 + 11.5 * row
                pen.polygon(((x, y - 5.5), (x + 4.5, y), (x, y + 5.5), (x - 4.5, y)), pen.look.pattern)


def _stripes(pen: Pen) -> None:
    left, top, right, bottom = grown(CARD, -7)
    for total in range(30, 180, 23):
        start, end = max(left, total - bottom), min(right, total - top)
        pen.line(((start, total - start), (end, total - end)), pen.look.pattern, 4)


def whole(pen: Pen, card: Card | None) -> None:
    """Draw a card with its paper. Without a card, draw a back."""
    pen.box(CARD, pen.look.paper if card else pen.look.back, CORNER)
    if card:
        front(pen, card)
    else:
        back(pen)


def miniature_back(pen: Pen) -> None:
    """Draw a face-down card with only the detail that survives at a quarter of the size."""
    look = pen.look
    pen.box(CARD, look.pattern, 18)
    pen.box(grown(CARD, -7), look.back, 12)
    if look.theme is Theme.TOWN:
        for y in (24, 42, 60, 78):
            pen.line(((20, y), (76, y)), look.pattern, 7)
    else:
        icons.four_squares(pen.at(*_MIDDLE, 23), look.white)
