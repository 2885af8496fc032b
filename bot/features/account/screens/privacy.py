"""A player's data: its export and its deletion."""

from bot.chat.screens.parts import Attachment, Screen, Style, button, row
from bot.features.account.screens.actions import Action
from bot.features.account.screens.policy import what_remains
from bot.features.account.service.export import Export
from bot.locales import Words


def export_screen(t: Words, export: Export) -> Screen:
    said = t("This is all that is stored about you. Other players, sealed deals and puzzle answers are left out.")
    return Screen([said, Attachment(*export)])


def delete_question(t: Words) -> Screen:
    asking = t(
        "**Delete all your data?** Your games, rankings, streaks and settings go, in every server, for good. "
        "`/privacy export` gives you a copy first."
    )
    buttons = button(t("Keep it"), Action.KEEP.id(), Style.GOOD), button(t("Delete"), Action.DELETE.id(), Style.DANGER)
    return Screen([asking, row(*buttons)])


def kept_screen(t: Words, has_data: bool) -> Screen:
    """Another question may have been answered with Delete since this one was asked."""
    if has_data:
        return Screen([t("This deleted nothing.")])
    return Screen([t("No games or settings of yours are stored. A deletion cannot be undone.")])


def deleted_screen(t: Words, backup_days: int) -> Screen:
    return Screen([t("**Your data is deleted.**"), what_remains(t, backup_days)])
