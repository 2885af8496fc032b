"""The private notes that tell a player why their result or replay was not posted."""

from bot.chat.screens.parts import Screen, lines, note
from bot.chat.screens.plain import timestamp
from bot.chat.screens.viewer import Viewer
from bot.locales import Words
from data.shares import Posting


def posted_already(viewer: Viewer, earlier: Posting) -> Screen:
    actor = viewer.actor
    link = f"https://discord.com/channels/{actor.server_id or '@me'}/{actor.channel_id}/{earlier.message_id}"
    said = viewer.t("You already posted this here {when}.", when=timestamp(earlier.posted_at))
    return note(lines(said, link if earlier.message_id else None))


def struck_note(t: Words) -> Screen:
    return note(t("An admin has struck this result, so it can’t be shared in this server."))
