"""A command's option that takes a daily's date."""

from collections.abc import Awaitable, Callable, Iterable

from bot.chat.context import Context
from bot.chat.routing import MAX_CHOICES
from bot.chat.screens.parts import Screen, button, note
from bot.core import calendar
from bot.core.refusals import Reason, Refusal
from bot.core.typed.dates import read_date
from bot.core.venues import Venues
from bot.locales import Words


def which_date_screen(t: Words, days: Iterable[int], custom_id: Callable[[int], str]) -> Screen:
    """Offers the dates that something typed may mean."""
    choices = (button(f"{t.date(calendar.date_of(day), 'yMMMEd')} · #{day}", custom_id(day)) for day in days)
    return note(t("Which date do you mean?"), *choices)


async def for_typed_date(
    ctx: Context, typed: str, show: Callable[[int], Awaitable[Screen]], custom_id: Callable[[int], str]
) -> Screen:
    """Act on a date that is exact, and offer the likely ones as buttons."""
    today = await ctx.services[Venues].today(ctx.actor)
    reading = read_date(typed, today)
    if not reading.meanings:
        raise Refusal(Reason.UNREADABLE_DATE, typed=typed)
    if reading.exact is not None and reading.exact >= 1:
        return await show(reading.exact)
    if reading.exact is None and (days := [day for day in reading.meanings if day >= 1]):
        return which_date_screen(ctx.t, days, custom_id)
    raise Refusal(Reason.NO_SUCH_DAILY, today=today)


def date_choices(t: Words, typed: str, today: int, latest: int) -> list[tuple[str, str]]:
    """What the text may mean, or else the dailies up to `latest` that hold it."""

    def choice(day: int) -> tuple[str, str]:
        return f"#{day} · {t.date(calendar.date_of(day), 'yMMMEd')}", calendar.date_of(day).isoformat()

    read = [choice(day) for day in read_date(typed, today).meanings if 1 <= day <= today]
    recent = map(choice, range(latest, max(0, latest - (366 if typed.strip() else MAX_CHOICES)), -1))
    return read or [found for found in recent if typed.strip().casefold() in " ".join(found).casefold()]
