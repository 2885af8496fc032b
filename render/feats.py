"""The pictures of the two rarest results. Neither shows a card of the deal, so both are safe to share."""

from functools import cache, lru_cache

from engine import BEST_SCORE, GRID, Suit
from render import icons
from render import podium_art as art
from render.celebration import confetti, sunburst
from render.pen import Box, Pen, grown
from render.podium_art import LOOK
from render.sprites import WIDTH
from render.themes import Colour

_HEIGHT = 400
_MIDDLE = WIDTH // 2
_CARD: Box = (-50, -62, 50, 62)


def _setting(ground: Colour, rays: Colour, sun: tuple[int, int]) -> Pen:
    pen = Pen.on(LOOK, (WIDTH, _HEIGHT), ground)
    sunburst(pen, sun, rays, rays=20)
    return pen


@cache
def perfect_png() -> bytes:
    """A golden 24 in a wreath, over the four suits."""
    pen = _setting(LOOK.plum, LOOK.violet, (_MIDDLE, 205))
    for left in (26, WIDTH - 124):
        confetti(pen, (left, 28, left + 120, _HEIGHT), seed=left, bright=LOOK.gold, apart=50)
    medal = pen.at(_MIDDLE, 210)
    medal.disc(0, 0, 168, LOOK.night)
    art.laurel(medal.at(0, 0, 150))
    medal.disc(0, 6, 116, LOOK.copper)
    for radius, colour in ((116, LOOK.amber), (104, LOOK.paper), (99, LOOK.gold)):
        medal.disc(0, 0, radius, colour)
    medal.text(0, -4, str(BEST_SCORE), 128, LOOK.night)
    for column, suit in enumerate(Suit):
        icons.suit(medal.at(27 * (column - (GRID - 1) / 2), 63, 10), suit, LOOK.ink(suit))
    for x, y, size in ((-72, -138, 26), (72, -138, 26), (0, -158, 42)):
        icons.star(medal.at(x, y, size + 7), LOOK.night)
        icons.star(medal.at(x, y, size), LOOK.gold)
    return pen.png()


def _score_card(pen: Pen, score: int, paper: Colour, edge: Colour) -> None:
    pen.at(0, 5).box(grown(_CARD, 4), LOOK.navy, 16)
    pen.box(grown(_CARD, 4), edge, 16)
    pen.box(_CARD, paper, 12)
    pen.text(0, -10, str(score), 68, LOOK.spades)


@lru_cache(maxsize=16)
def coach_beaten_png(score: int, coach_score: int) -> bytes:
    """The player's score on a large crowned card, beside the coach's on a small one."""
    pen = _setting(LOOK.back, LOOK.sky, (230, 220))
    for area in ((24, 26, 100, _HEIGHT), (390, 26, WIDTH, 110)):
        confetti(pen, area, seed=score, bright=LOOK.gold, apart=52)
    own, coach = pen.at(230, 240, 1.95), pen.at(530, 280, 1.3)
    _score_card(own, score, LOOK.paper, LOOK.gold)
    icons.player(own.at(0, 38, 15))
    art.crown(pen.at(230, 66, 62))
    _score_card(coach, coach_score, LOOK.silver, LOOK.coach)
    icons.bulb(coach.at(0, 38, 15))
    pen.line(((378, 246), (420, 276), (378, 306)), LOOK.white, 16)
    return pen.png()
