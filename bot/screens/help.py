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
_COMMANDS = "/daily /duel /race /together /puzzle /leaderboard /hint /review /stats /history /settings /privacy"


def help_screen(viewer: Viewer) -> Screen:
    t = viewer.t
    rules = lines(
        t("## How to play Foursquare"),
        t("**Fill a 4×4 grid with face-up piles.** Each card left over is a point."),
        t("**Place** a card beside a pile, or on one, up to four high. Tap, or type `/place E4`."),
        t(
            "**Flip:** a card that is higher than all other face-up cards in its row, or lower than all, or the only "
            "one, turns the row’s other piles over. So too for its column."
        ),
        t("**Lose** with five piles down, when stuck with no safe move, or out of cards."),
        small(t("Aces are low. Suits never matter.")),
    )
    admin = viewer.actor.server_id and viewer.actor.manages_server
    more = lines(
        small(_COMMANDS),
        small(t("Admins set me up with `/server`.")) if admin else None,
        small(t("A game by Wil Su, from *Isaludo*.")),
    )
    return Screen(
        [
            rules,
            viewer.board(EXAMPLE, preview=_MOVE, example=True),
            small(describe.effect(t, EXAMPLE.preview(_MOVE), made=False)),
            row(
                button(t("Tutorial"), Action.TUTORIAL.id(), Style.PRIMARY),
                button(t("Strategy"), Action.STRATEGY.id()),
                button(t("Play"), Action.PLAY.id()),
            ),
            more,
        ],
        apart=True,
    )
