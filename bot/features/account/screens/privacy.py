"""A player's data: its export and its deletion."""

from bot.chat.screens.parts import Attachment, Screen, Style, button, row
from bot.core.erasure import Retention
from bot.features.account.screens.actions import Action
from bot.features.account.screens.policy import what_remains
from bot.features.account.service.export import Export
from bot.locales import Words


def export_screen(t: Words, export: Export) -> Screen:
    said = t(
        "Here is all your data, except for other players’ details, deals that are still being played, and puzzle "
        "answers."
    )
    return Screen([said, Attachment(*export)])


def delete_question(t: Words) -> Screen:
    asking = t(
        "**Delete all your data?** Your games, rankings, streaks and settings go, in every server, for good. "
        "`/privacy export` gives you a copy first."
    )
    buttons = button(t("Keep it"), Action.KEEP.id(), Style.GOOD), button(t("Delete"), Action.DELETE.id(), Style.DANGER)
    return Screen([asking, row(*buttons)])


def kept_screen(t: Words, has_data: bool) -> Screen:
    """The answer to Keep it. The player may have answered another such question with Delete in the meantime."""
    if has_data:
        return Screen([t("Your data is kept.")])
    return Screen([t("No games or settings of yours are stored. If you deleted them, that cannot be undone.")])


def deleted_screen(t: Words, retention: Retention) -> Screen:
    return Screen([t("**Your data is deleted.**"), what_remains(t, retention)])
