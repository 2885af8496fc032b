"""Leaving the rankings of a server or a group."""

from collections.abc import Sequence

from bot.chat.screens.parts import Screen, lines, menu
from bot.chat.screens.plain import label, plain
from bot.chat.screens.viewer import Viewer
from bot.features.account.screens.actions import Action
from bot.locales import Words
from data.rankings.membership import Venue


def _name(t: Words, venue: Venue) -> str:
    return venue.name or (t("A group chat") if venue.is_group else t("A server"))


def leave_screen(viewer: Viewer, venues: Sequence[Venue], left: Venue | None = None) -> Screen:
    """Offer the venues to leave. The present one comes first, so that it is in the menu however many there are."""
    t, here = viewer.t, viewer.actor.rankings_id
    # Translators: {venue} is the name of a server or of a group chat.
    done = t("**You have left these rankings: {venue}.**", venue=plain(_name(t, left))) if left else None
    if not venues:
        return Screen([lines(done, t("No server or group lists you in its rankings."))])
    # Translators: {name} is the name of the server or the group chat in which the player is now.
    options = [
        (venue.id, t("Here: {name}", name=label(_name(t, venue))) if venue.id == here else label(_name(t, venue)))
        for venue in sorted(venues, key=lambda venue: venue.id != here)
    ]
    effect = t(
        "If you leave a server’s or a group’s rankings, it no longer shows you or your results, until you play "
        "there again. Your games, average and streak stay yours."
    )
    return Screen([lines(done, effect), menu(Action.LEAVE.id(), options, hint=t("Leave the rankings of…"))])
