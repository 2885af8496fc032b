"""The rules on one screen."""

from collections.abc import Iterable

from bot.chat.screens import describe
from bot.chat.screens.actions import Link
from bot.chat.screens.parts import Screen, Style, button, lines, row, small
from bot.chat.screens.viewer import Viewer
from engine import Cell
from engine.diagrams import position
from render.board import example_png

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
# These commands are left out of the list, because the rest of the screen covers them.
_NOT_LISTED = {"help", "play", "server", "tutorial"}


def help_screen(viewer: Viewer, commands: Iterable[str]) -> Screen:
    t = viewer.t
    rules = lines(
        t("**Fill a 4×4 grid with face-up piles.**") + " " + t("A win scores a point for each card left to draw."),
        t(
            "**Place** each card beside a pile (not diagonally), or on one. A pile holds four cards. Ace is low, 10"
            " high."
        ),
        t(
            "If it is the highest, lowest or only face-up card in its row or column, it **flips** the other piles "
            "there, face down or face up. An equal card there stops that."
        ),
        t("You **lose** with five piles face down, no safe move, or no cards left."),
    )
    described = lines(t("An example board, not a game of yours:"), *describe.rows(t, EXAMPLE.board))
    admin = viewer.actor.server_id and viewer.actor.manages_server
    more = lines(
        small(" ".join(f"`/{name}`" for name in sorted(set(commands) - _NOT_LISTED))),
        small(t("Admins set me up with `/server`.")) if admin else None,
        small(t("A game by Wil Su, from *Isaludo*.")),
    )
    return Screen(
        [
            rules,
            viewer.picture("example.png", lambda: example_png(EXAMPLE, _MOVE, theme=viewer.theme), described),
            small(describe.effect(t, EXAMPLE.preview(_MOVE), made=False, why=True)),
            row(button(t("Tutorial"), Link.TUTORIAL.id(), Style.PRIMARY), button(t("Strategy"), Link.STRATEGY.id())),
            row(button(t("Free game"), Link.PLAY.id())),
            more,
        ],
        apart=True,
    )
