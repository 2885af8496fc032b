"""The rules on one screen."""

from bot.screens import describe
from bot.screens.actions import Action
from bot.screens.parts import Screen, Style, button, lines, row, small
from bot.screens.viewer import Viewer
from engine import Cell
from engine.diagrams import position

EXAMPLE = position(
    """
    9S  10C   .   .
     .  #AS  6C  4H
     .    .  3S  2H
    """,
    hand="6D",
    corner="B3",
)
_MOVE = Cell.parse("C5")


def help_screen(viewer: Viewer) -> Screen:
    t = viewer.t
    rules = lines(
        t("## How to play Foursquare"),
        t("**Fill a 4×4 grid with face-up piles.** Your score is the number of cards left: 24 at best."),
        t("1. **Place** each card beside a pile, or on a pile of fewer than four."),
        t(
            "2. **Flip.** If it is higher than all the other face-up cards in its row, or lower than all, or there "
            "are none, every other pile in that row turns over. The same goes for its column."
        ),
        t("3. **You lose** with more than four piles face down, or when the cards run out."),
    )
    more = "/leaderboard · /duel · /review · /stats · /history · /settings · /privacy"
    return Screen(
        [
            rules,
            small(t("Aces are low, an equal rank is neither higher nor lower, and suits never matter.")),
            viewer.board(EXAMPLE, preview=_MOVE),
            describe.effect(t, EXAMPLE.preview(_MOVE), made=False),
            row(
                button(t("Tutorial"), Action.TUTORIAL.id(), Style.PRIMARY),
                button(t("Play"), Action.PLAY.id()),
                button(t("Daily"), Action.DAILY.id()),
            ),
            lines(small(more), small(t("Foursquare is a game by Wil Su, from his book *Isaludo*."))),
        ],
        apart=True,
    )
