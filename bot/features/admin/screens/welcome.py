"""The bot's first message in a server."""

from bot.chat.screens.actions import Link
from bot.chat.screens.parts import Picture, Screen, Style, button, lines, row, small
from bot.features.admin.screens.actions import Action
from bot.features.learning.screens.help import EXAMPLE
from bot.locales import Words
from render import board_png


def welcome_screen(t: Words) -> Screen:
    return Screen(
        [
            lines(
                t("## Foursquare is here"),
                t(
                    "A solitaire of a few minutes: fill a 4×4 grid with face-up piles. Every day has one deal for "
                    "everyone, so see who in this server plays it best."
                ),
            ),
            Picture("board.png", board_png(EXAMPLE), t("A game in progress: seven piles, and a card to place.")),
            row(button(t("Play the daily"), Link.DAILY.id(), Style.PRIMARY), button(t("Tutorial"), Link.TUTORIAL.id())),
            small(t("Admins: the day’s table of results can go here every morning. `/server` has the rest.")),
            row(button(t("Post the table here"), Action.POST_HERE.id())),
        ],
        private=False,
        framed=True,
    )
