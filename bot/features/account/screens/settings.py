"""A player's settings."""

from enum import StrEnum

from bot.chat.screens.actions import remind_button
from bot.chat.screens.parts import Component, Screen, Style, button, menu, row, small
from bot.chat.screens.viewer import Viewer
from bot.features.account.screens.actions import Action
from bot.features.learning.screens.help import EXAMPLE
from bot.locales import LANGUAGES, language_name
from render.themes import Theme

AUTOMATIC = "auto"


class Switch(StrEnum):
    """Named as in `Preferences`. Only old messages have a switch for named buttons."""

    TEXT_ONLY = "text_only"
    PREVIEW = "preview"
    MEMORY_AID = "memory_aid"
    PRIVATE = "private"
    NAMED_BUTTONS = "named_buttons"


def language_menu(custom_id: str, chosen: str | None, automatic: str) -> Component:
    options = [(AUTOMATIC, automatic), *((language, language_name(language)) for language in LANGUAGES)]
    return menu(custom_id, options, chosen or AUTOMATIC)


def _deck_menu(viewer: Viewer) -> Component:
    """Each deck with cards on its buttons, and then each with the cells' names on them."""
    t = viewer.t
    decks = {Theme.CLASSIC: t("Classic deck"), Theme.CONTRAST: t("High-contrast deck"), Theme.TOWN: t("Town deck")}
    options = [(f"{theme}:0", name) for theme, name in decks.items()]
    options += [(f"{theme}:1", name + " · " + t("Named buttons")) for theme, name in decks.items()]
    return menu(Action.DECK_AND_BUTTONS.id(), options, f"{viewer.theme}:{viewer.actor.preferences.named_buttons:d}")


def settings_screen(viewer: Viewer) -> Screen:
    t, preferences = viewer.t, viewer.actor.preferences

    def switch(setting: Switch, name: str) -> Component:
        """The button names its setting, so that a screen reader makes sense of it alone."""
        on = getattr(preferences, setting)
        # Translators: {setting} is the name of a switch, such as "Memory aid".
        label = t("{setting}: on", setting=name) if on else t("{setting}: off", setting=name)
        return button(label, Action.SWITCH.id(setting, not on), Style.GOOD if on else Style.PLAIN)

    return Screen(
        [
            t("## Your settings"),
            *([] if viewer.text_only else [viewer.board(EXAMPLE, example=True), _deck_menu(viewer)]),
            row(switch(Switch.PREVIEW, t("Tap to preview"))),
            small(t("One tap shows the flips; a second places.")),
            row(switch(Switch.MEMORY_AID, t("Memory aid"))),
            small(t("Shows face-down and undrawn ranks.")),
            row(switch(Switch.TEXT_ONLY, t("Text only")), switch(Switch.PRIVATE, t("Private games"))),
            row(remind_button(t)),
            language_menu(Action.LANGUAGE.id(), preferences.language, t("Language: as in Discord")),
        ],
    )
