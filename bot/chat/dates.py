"""A command's option that takes a daily's date, or for a ranking also a week or a month."""

from collections.abc import Awaitable, Callable

from bot.chat.context import Answer, Context
from bot.chat.routing import MAX_CHOICES
from bot.chat.screens.parts import button, note
from bot.core import calendar
from bot.core.refusals import Reason, Refusal
from bot.core.typed.dates import read_date
from bot.core.typed.reading import MAX_LENGTH
from bot.core.venues import Venues
from bot.locales import Words
from data.periods import Period, Span


def _label(t: Words, span: Span) -> str:
    first, last = calendar.date_of(span.days[0]), calendar.date_of(span.days[-1])
    if span.period is Period.TODAY:
        return f"{t.date(first, 'yMMMEd')} · #{span.number}"
    return t.date(first, "yMMMM") if span.period is Period.MONTH else f"{t.date(first, 'MMMd')} – {t.date(last)}"


async def for_typed_date(
    ctx: Context,
    typed: str,
    show: Callable[[Span], Awaitable[Answer]],
    custom_id: Callable[[Span], str],
    *,
    only_days: bool,
) -> Answer:
    """Act on a date that is exact, and offer the likely ones as buttons."""
    today = await ctx.services[Venues].today(ctx.actor)
    reading = read_date(typed, today, ctx.t.language)
    if not (meant := [span for span in reading.meanings if span.period is Period.TODAY or not only_days]):
        raise Refusal(Reason.UNREADABLE_DATE, typed=typed)
    if not (spans := [span for span in meant if span.days[-1] >= 1]):
        raise Refusal(Reason.NO_SUCH_DAILY, today=today)
    if reading.sure:
        return await show(spans[0])
    return note(ctx.t("Which date do you mean?"), *(button(_label(ctx.t, span), custom_id(span)) for span in spans))


def date_choices(t: Words, typed: str, today: int, latest: int, *, only_days: bool) -> list[tuple[str, str]]:
    """Suggestions: the dates that the text may mean, or else the dailies up to `latest` whose labels contain it.

    Discord may send a suggestion's label in place of its value, so `read_date` can read both.
    """
    typed = " ".join(typed.split())

    def choice(span: Span) -> tuple[str, str]:
        first = calendar.date_of(span.days[0])
        if span.period is Period.TODAY:
            return f"#{span.number} · {t.date(first, 'yMMMEd')}", first.isoformat()
        if span.period is Period.MONTH:
            return _label(t, span), f"{first:%Y-%m}"
        return f"{typed.partition(' ·')[0]} · {_label(t, span)}"[:MAX_LENGTH], typed

    meant = list(read_date(typed, today, t.language).meanings)
    if only_days:
        meant = [Span(Period.TODAY, day) for span in meant for day in reversed(span.days)]
    read = [choice(span) for span in meant if span.days[-1] >= 1 and span.days[0] <= today]
    days = range(latest, max(0, latest - (366 if typed else MAX_CHOICES)), -1)
    recent = (choice(Span(Period.TODAY, day)) for day in days)
    return read or [found for found in recent if typed.casefold() in " ".join(found).casefold()]
