"""Asks when a race is to start, where what was typed has several meanings or none."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.chat.screens.parts import MAX_OPTIONS, Component, Screen, Style, button, lines, menu, row, small
from bot.features.races.screens.actions import Action
from bot.locales import Words

_HOUR, _QUARTER = timedelta(hours=1), timedelta(minutes=15)
_USUAL_HOUR = 20
_MOST_OFFERS = 4
# Two menus of one message must differ in their custom IDs.
_DAY_MENU, _HOUR_MENU = 0, 1


class Terms(NamedTuple):
    """The options of `/race` apart from its start, which each of the picker's custom IDs carries."""

    rounds: int
    minutes: int
    repeat: str


def _seconds(moment: datetime) -> int:
    return int(moment.timestamp())


def _choose(label: str, terms: Terms, moment: datetime) -> Component:
    zone = moment.tzinfo.key if isinstance(moment.tzinfo, ZoneInfo) else ""
    return button(label, Action.RACE_AT.id(*terms, zone, _seconds(moment)), Style.PRIMARY)


def which_start(t: Words, terms: Terms, moments: Sequence[datetime]) -> Screen:
    offers = (
        row(_choose(f"{t.date(moment.date(), 'MMMEd')} · {t.clock(moment.time())} {moment.tzname()}", terms, moment))
        for moment in moments[:_MOST_OFFERS]
    )
    other = button(t("Another time"), Action.RACE_PICK.id(*terms, _DAY_MENU, _seconds(moments[0])))
    return Screen([t("**When should the race start?**"), *offers, row(other)])


def start_picker(t: Words, terms: Terms, now: datetime, chosen: datetime | None = None, why: str = "") -> Screen:
    """Menus of days and hours, over a button for each quarter of the `chosen` hour. `now` is in the server's zone."""
    zone = now.tzinfo
    earliest = (now.astimezone(UTC) + _QUARTER).astimezone(zone).replace(minute=0, second=0, microsecond=0)
    chosen = (chosen or earliest.replace(hour=_USUAL_HOUR)).astimezone(zone).replace(minute=0, second=0, microsecond=0)
    chosen = max(chosen, earliest, key=_seconds)

    def from_chosen(step: timedelta, counts: range) -> list[datetime]:
        return [(chosen.astimezone(UTC) + count * step).astimezone(zone) for count in counts]

    days = [datetime.combine(earliest.date() + timedelta(n), chosen.timetz()) for n in range(MAX_OPTIONS)]
    hours = [hour for hour in from_chosen(_HOUR, range(-24, 25)) if hour.date() == chosen.date()]
    day_options = [(_seconds(day), t.date(day.date(), "MMMEd")) for day in days]
    hour_options = [(_seconds(hour), t.clock(hour.time())) for hour in hours if _seconds(hour) >= _seconds(earliest)]
    quarters = [each for each in from_chosen(_QUARTER, range(4)) if _seconds(each) > _seconds(now)]
    how = t("Pick the day and the hour, and then tap the time. Times are in {zone}.", zone=str(zone).replace("_", " "))
    return Screen(
        [
            lines(why, t("**When should the race start?**"), small(how)),
            menu(Action.RACE_PICK.id(*terms, _DAY_MENU), day_options, _seconds(chosen)),
            menu(Action.RACE_PICK.id(*terms, _HOUR_MENU), hour_options, _seconds(chosen)),
            row(*(_choose(t.clock(each.time()), terms, each) for each in quarters)),
        ]
    )
