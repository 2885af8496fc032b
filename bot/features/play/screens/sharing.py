"""The answer to a second tap on a button that posts."""

from datetime import datetime

from bot.chat.screens.parts import Screen, button, note
from bot.chat.screens.plain import timestamp
from bot.features.play.screens.actions import Action
from bot.locales import Words
from data.shares import Share


def posted_already(t: Words, share: Share, when: datetime, tapped: str) -> Screen:
    """The bot does not hear of deleted messages, so it asks. `tapped` is the custom ID of the button that posts."""
    again = Action.POST_AGAIN.id(share.game_id, share.what, int(when.timestamp()), tapped)
    return note(t("You already posted this here {when}.", when=timestamp(when)), button(t("Post it again"), again))
