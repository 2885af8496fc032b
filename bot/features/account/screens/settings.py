"""A player's settings."""

from enum import StrEnum

from bot.chat.screens.actions import Link
from bot.chat.screens.parts import Component, Part, Picture, Screen, Style, button, menu, row, small
from bot.chat.screens.viewer import Viewer
from bot.features.account.screens.actions import Action
from bot.features.learning.screens.help import EXAMPLE
from bot.locales import LANGUAGES, language_name
from engine import Cell
from render.board import example_png
from render.themes import Theme

AUTOMATIC = "auto"
_EXAMPLE_MOVE = Cell.parse("C5")


class Switch(StrEnum):
    """The settings that are on or off, by their names in `Preferences`."""

    TEXT_ONLY = "text_only"
    PREVIEW = "preview"
    MEMORY_AID = "memory_aid"
    PRIVATE = "private"
    NAMED_BUTTONS = "named_buttons"


def language_menu(custom_id: str, chosen: str | None, automatic: str) -> Component:
    options = [(AUTOMATIC, automatic), *((language, language_name(language)) for language in LANGUAGES)]
    return menu(custom_id, options, chosen or AUTOMATIC)


def _deck(viewer: Viewer) -> list[Part]:
    """The menu of decks, under a picture of the chosen one."""
    t, theme = viewer.t, viewer.theme
    decks = {Theme.CLASSIC: t("Classic deck"), Theme.CONTRAST: t("High-contrast deck"), Theme.TOWN: t("Town deck")}
    picture = example_png(EXAMPLE, _EXAMPLE_MOVE, theme=theme)
    story = t("Town’s cards are restaurants: open when face up, closed when face down.")
    return [
        Picture("deck.png", picture, t("An example of the deck that you chose.")),
        small(story) if theme is Theme.TOWN else None,
        menu(Action.DECK.id(), decks.items(), theme),
    ]


def settings_screen(viewer: Viewer) -> Screen:
    t, preferences = viewer.t, viewer.actor.preferences

    def switch(setting: Switch, name: str) -> Component:
        """Make a setting's button. Its label names the setting, so that it makes sense alone to a screen reader."""
        on = getattr(preferences, setting)
        # Translators: {setting} is the name of a switch, such as "Memory aid".
        label = t("{setting}: on", setting=name) if on else t("{setting}: off", setting=name)
        return button(label, Action.SWITCH.id(setting, not on), Style.GOOD if on else Style.PLAIN)

    cell_names: list[Part] = [
        # Translators: a switch. A cell's name is its letter and number, such as D4.
        row(switch(Switch.NAMED_BUTTONS, t("Cell names"))),
        small(t("When on: buttons show D4, not cards.")),
    ]
    return Screen(
        [
            t("## Your settings"),
            *([] if viewer.text_only else _deck(viewer)),
            row(switch(Switch.PREVIEW, t("Tap to preview"))),
            small(t("When on: one tap shows the flips, a second places.")),
            row(switch(Switch.MEMORY_AID, t("Memory aid"))),
            small(t("When on: shows face-down cards and what is left to draw.")),
            *([] if viewer.text_only else cell_names),
            row(switch(Switch.TEXT_ONLY, t("Text only")), switch(Switch.PRIVATE, t("Private games"))),
            row(button(t("Reminder and time zone"), Link.REMIND.id())),
            language_menu(Action.LANGUAGE.id(), preferences.language, t("Language: as in Discord")),
        ],
    )
