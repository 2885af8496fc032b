"""A player's settings."""

from enum import StrEnum

from bot.chat.screens.actions import remind_button
from bot.chat.screens.parts import Component, Part, Screen, Style, button, lines, menu, row, small
from bot.chat.screens.viewer import Viewer
from bot.features.account.screens.actions import Action
from bot.features.learning.screens.help import EXAMPLE
from bot.locales import LANGUAGES, translatable, words
from render import Theme

AUTOMATIC = "auto"


class Switch(StrEnum):
    """Named as in `Preferences`."""

    TEXT_ONLY = "text_only"
    PREVIEW = "preview"
    MEMORY_AID = "memory_aid"
    PRIVATE = "private"
    NAMED_BUTTONS = "named_buttons"


_DECKS = {
    Theme.CLASSIC: translatable("Classic deck"),
    Theme.CONTRAST: translatable("High-contrast deck"),
    Theme.TOWN: translatable("Town of restaurants"),
}
_SWITCHES = {
    Switch.PREVIEW: (
        translatable("Tap to preview"),
        translatable("The first tap shows what would flip; the second places."),
    ),
    Switch.MEMORY_AID: (
        translatable("Memory aid"),
        translatable("Shows face-down ranks, and how many of each rank are left."),
    ),
    Switch.NAMED_BUTTONS: (
        translatable("Named buttons"),
        translatable("Each button says its cell, such as E4, and not its card."),
    ),
    Switch.TEXT_ONLY: (translatable("Text only"), translatable("Words instead of pictures, for screen readers.")),
    Switch.PRIVATE: (translatable("Private games"), translatable("New games show to you alone.")),
}


def language_menu(custom_id: str, chosen: str | None, automatic: str) -> Component:
    options = [(AUTOMATIC, automatic), *((language, words(language).language_name) for language in LANGUAGES)]
    return menu(custom_id, options, chosen or AUTOMATIC)


def _switch(viewer: Viewer, switch: Switch) -> list[Part]:
    """The button names its setting, so that a screen reader makes sense of it alone."""
    t, on = viewer.t, getattr(viewer.actor.preferences, switch)
    name, meaning = map(t, _SWITCHES[switch])
    label = t("{setting}: on", setting=name) if on else t("{setting}: off", setting=name)
    return [row(button(label, Action.SWITCH.id(switch, not on), Style.GOOD if on else Style.PLAIN)), small(meaning)]


def settings_screen(viewer: Viewer) -> Screen:
    t = viewer.t
    return Screen(
        [
            lines(t("## Your settings"), small(t("They hold in every server and DM."))),
            viewer.board(EXAMPLE, example=True),
            menu(Action.DECK.id(), ((theme, t(name)) for theme, name in _DECKS.items()), viewer.theme),
            *(part for switch in _SWITCHES for part in _switch(viewer, switch)),
            row(remind_button(t)),
            small(t("A DM on days that you have not played the daily.")),
            language_menu(Action.LANGUAGE.id(), viewer.actor.preferences.language, t("Language: as in Discord")),
        ],
    )
