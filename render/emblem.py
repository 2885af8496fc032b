"""The application's icon and the bot's avatar."""

from engine import Card, Suit
from render import cards
from render.pen import Pen
from render.sprites import encoded
from render.themes import LOOKS, Theme

_SIDE = 320
_PIXELS = 1024
_GAP = 9


def emblem_png() -> bytes:
    """Four cards in a square, one of them flipped. They stay inside the circle that Discord cuts out."""
    look = LOOKS[Theme.CLASSIC]
    pen = Pen.on(look, (_SIDE, _SIDE), look.table, _PIXELS / _SIDE)
    width, height = cards.CARD[2:]
    faces = (Card(4, Suit.HEARTS), Card(4, Suit.SPADES), Card(4, Suit.CLUBS), None)
    for index, card in enumerate(faces):
        row, column = divmod(index, 2)
        x = (_SIDE - _GAP) / 2 - width + column * (width + _GAP)
        y = (_SIDE - _GAP) / 2 - height + row * (height + _GAP) - 2
        pen.at(x, y + 4).box(cards.CARD, look.shade, cards.CORNER)
        cards.whole(pen.at(x, y), card)
    return encoded(pen.rgb())
