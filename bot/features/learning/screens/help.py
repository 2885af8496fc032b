"""The rules on one screen, and the commands on another."""

from collections.abc import Mapping

from bot.chat.screens import describe
from bot.chat.screens.actions import Link
from bot.chat.screens.parts import Screen, Style, button, lines, note, row, small
from bot.chat.screens.viewer import Viewer
from bot.features.learning.screens.actions import Action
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
_ON_THE_RULES_SCREEN = {"help", "server", "tutorial"}


def help_screen(viewer: Viewer) -> Screen:
    t = viewer.t
    rules = lines(
        t("**Fill a 4×4 grid with face-up piles.**") + " " + t("A win scores a point for each card left to draw."),
        t(
            "**Place** each card beside a pile (not diagonally), or on one. A pile holds four cards. Ace is low, 10"
            " high."
        ),
        t(
            "If it is the highest, lowest or only face-up card in its row or column, it **flips** the other piles "
            "there, face down or face up. An equal face-up card there stops that."
        ),
        t("You **lose** with five piles face down, no safe move, or no cards left."),
    )
    described = lines(t("An example board, not a game of yours:"), *describe.rows(t, EXAMPLE.board))
    admin = viewer.actor.server_id and viewer.actor.manages_server
    return Screen(
        [
            rules,
            viewer.picture("example.png", lambda: example_png(EXAMPLE, _MOVE, theme=viewer.theme), described),
            small(describe.effect(t, EXAMPLE.preview(_MOVE), made=False, why=True)),
            row(
                button(t("Tutorial"), Link.TUTORIAL.id(), Style.PRIMARY),
                button(t("Strategy"), Link.STRATEGY.id()),
                button(t("Commands"), Action.COMMANDS.id()),
            ),
            lines(
                small(t("Admins set me up with `/server`.")) if admin else None,
                small(t("A game by Wil Su, from *Isaludo*.")),
            ),
        ],
        apart=True,
    )


def commands_screen(viewer: Viewer, descriptions: Mapping[str, str]) -> Screen:
    """The players' commands, each with the description that Discord's own list gives it."""
    listed = sorted(descriptions.keys() - _ON_THE_RULES_SCREEN)
    return note(lines(*(small(f"`/{name}` {viewer.t(descriptions[name])}") for name in listed)))
