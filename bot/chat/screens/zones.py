"""Asking for a time zone, for a server or for a reminder."""

from collections.abc import Sequence
from datetime import datetime

from bot.chat.screens.actions import Actions
from bot.chat.screens.parts import MAX_OPTIONS, Form, Screen, button, lines, menu, row, small
from bot.chat.screens.refusals import refusal_screen
from bot.core.refusals import Reason, Refusal
from bot.core.typed.zones import common_zones, zone_label
from bot.locales import Words


def zone_form(t: Words, search: Actions) -> Form:
    return Form(search.id(), t("Time zone"), t("A city or a country"), "Amsterdam")


def zone_question(
    t: Words, typed: str, zones: Sequence[str], now: datetime, *, pick: Actions, form: Actions, back: Actions
) -> Screen:
    """Offer the zones that the text may mean. Someone in an unknown village can pick a zone by its present time."""
    if zones:
        more = t("These are the likeliest. Type more to narrow it down.")
        text = lines(t("Which time zone?"), small(more) if zones[MAX_OPTIONS:] else None)
    else:
        unknown = refusal_screen(t, Refusal(Reason.UNKNOWN_ZONE, typed=typed)).text
        text = lines(unknown, t("Or pick the zone that shows your time."))
    choices = ((zone, zone_label(zone, now)) for zone in zones or common_zones())
    buttons = row(button(t("Back"), back.id()), button(t("Search again"), form.id()))
    return Screen([text, menu(pick.id(), choices, hint=t("Time zone")), buttons], framed=True)
