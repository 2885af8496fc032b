"""Custom IDs: `<format>:<action>:<argument>:…`, up to 100 characters.

Messages outlive releases, so an action keeps its name and its arguments for ever. Add a new one instead.
"""

from enum import StrEnum

from bot.chat.screens.parts import Component, Style, button
from bot.locales import Words

FORMAT = "1"


class Actions(StrEnum):
    """Each feature lists its buttons, menus and forms in a subclass named `Action`."""

    def id(self, *arguments: object) -> str:
        """The custom ID for this action's handler with these arguments. Only the last may hold a colon."""
        return ":".join((FORMAT, self, *(str(int(a) if isinstance(a, bool) else a) for a in arguments)))


class Link(Actions):
    """The ways into a feature that any screen may offer, without importing that feature."""

    PLAY = "play"
    SHOW = "show"
    RETRY = "retry"
    REVIEW = "review"
    REPLAY = "replay"
    BEST_LINE = "line"
    HELP = "help"
    TUTORIAL = "tutorial"
    STRATEGY = "strategy"
    DAILY = "daily"
    PAST_DAILY = "past"
    REMIND = "remind"


def play_today(t: Words) -> Component:
    return button(t("Play today’s daily"), Link.DAILY.id(), Style.PRIMARY)


def remind_button(t: Words) -> Component:
    """Opens the player's own panel, from a public or a private message."""
    return button(t("Remind me"), Link.REMIND.id())
