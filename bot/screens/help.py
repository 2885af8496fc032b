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
# Names alone, so that another command costs one word. Discord describes each as it is typed.
_COMMANDS = "/duel /race /together /puzzle /leaderboard /review /stats /history /settings /privacy"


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
        t(
            "3. **You lose** with more than four piles face down, when you are stuck because every move would cause "
            "that, or when the cards run out."
        ),
    )
    admin = viewer.actor.server_id and viewer.actor.manages_server
    more = lines(
        small(t("Tap a cell, or type `/place E4`. In doubt, ask for a `/hint`.")),
        small(_COMMANDS),
        small(t("For admins: `/server` sets the time zone, channels and daily post.")) if admin else None,
        small(t("Foursquare is a game by Wil Su, from his book *Isaludo*.")),
    )
    return Screen(
        [
            rules,
            small(t("Aces are low, an equal rank is neither higher nor lower, and suits never matter.")),
            viewer.board(EXAMPLE, preview=_MOVE, example=True),
            describe.effect(t, EXAMPLE.preview(_MOVE), made=False),
            row(
                button(t("Tutorial"), Action.TUTORIAL.id(), Style.PRIMARY),
                button(t("Play"), Action.PLAY.id()),
                button(t("Daily"), Action.DAILY.id()),
            ),
            more,
        ],
        apart=True,
    )
