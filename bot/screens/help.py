"""The rules on one screen."""

from bot.locales import Words
from bot.screens import telling
from bot.screens.actions import Action
from bot.screens.parts import Picture, Screen, Style, button, lines, row, small
from engine import Cell
from engine.diagrams import position
from render import board_png

_EXAMPLE = position(
    """
    9S  10C   .   .
     .  #AS  6C  4H
     .    .  3S  2H
    """,
    hand="6D",
    corner="B3",
)
_MOVE = Cell.parse("C5")


def help_screen(t: Words) -> Screen:
    rules = lines(
        t("## How to play Foursquare"),
        t("**Fill a 4×4 grid with face-up piles.** Your score is the number of cards left: 24 at best."),
        t("1. **Place** each card beside a pile, or on a pile of fewer than four."),
        t(
            "2. **Flip.** If it is higher than all the other face-up cards in its row, or lower than all, or there "
            "are none, every other pile in that row turns over. The same goes for its column."
        ),
        t("3. **You lose** with more than four piles face down, or when the cards run out."),
        t("Aces are low, an equal rank is neither higher nor lower, and suits never matter."),
    )
    picture = Picture("example.png", board_png(_EXAMPLE, preview=_MOVE), telling.alt_text(t, _EXAMPLE))
    return Screen(
        [
            rules,
            picture,
            telling.effect(t, _EXAMPLE.preview(_MOVE), made=False),
            row(button(t("Play"), Action.PLAY.id(), Style.PRIMARY)),
            small(t("Foursquare is a game by Wil Su, from his book *Isaludo*.")),
        ],
        apart=True,
        framed=True,
    )
