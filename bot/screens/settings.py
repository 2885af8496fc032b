"""A player's settings, and their data."""

import gzip
import json
from datetime import datetime
from enum import StrEnum
from typing import Any

from bot.locales import LANGUAGES, Words, translatable, words
from bot.screens.actions import Action
from bot.screens.help import EXAMPLE
from bot.screens.parts import Attachment, Component, Part, Screen, Style, button, lines, menu, row, small
from bot.screens.plain import timestamp
from bot.screens.viewer import Viewer
from render import Theme

AUTOMATIC = "auto"
_MAX_FILE_BYTES = 10 * 1024 * 1024


class Switch(StrEnum):
    """Named as in `Preferences`."""

    TEXT_ONLY = "text_only"
    PREVIEW = "preview"
    MEMORY_AID = "memory_aid"
    PRIVATE = "private"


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
            viewer.board(EXAMPLE),
            menu(Action.DECK.id(), ((theme, t(name)) for theme, name in _DECKS.items()), viewer.theme),
            *(part for switch in _SWITCHES for part in _switch(viewer, switch)),
            language_menu(Action.LANGUAGE.id(), viewer.actor.preferences.language, t("Language: as in Discord")),
        ],
    )


def export_screen(t: Words, export: dict[str, Any]) -> Screen:
    file = Attachment("foursquare.json", json.dumps(export, ensure_ascii=False, indent=1).encode())
    if len(file.data) > _MAX_FILE_BYTES:
        file = Attachment("foursquare.json.gz", gzip.compress(file.data))
    return Screen([t("This is all that is stored about you. Deals that can still be played are left out."), file])


def delete_question(t: Words) -> Screen:
    asking = t(
        "**Delete all your data?** Your games, rankings, streaks and settings go, in every server, for good. "
        "`/privacy export` gives you a copy first."
    )
    buttons = button(t("Keep it"), Action.KEEP.id(), Style.GOOD), button(t("Delete"), Action.DELETE.id(), Style.DANGER)
    return Screen([asking, row(*buttons)])


def kept_screen(t: Words) -> Screen:
    return Screen([t("Nothing was deleted.")])


def deleted_screen(t: Words, kept_until: datetime | None) -> Screen:
    deleted = t("Your data is deleted. Messages that are already in channels stay there.")
    if kept_until is None:
        return Screen([deleted])
    kept = t(
        "I keep only that you have had your attempt at a daily that is still open, and forget that {when}.",
        when=timestamp(kept_until),
    )
    return Screen([lines(deleted, kept)])
