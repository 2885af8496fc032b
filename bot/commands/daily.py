"""The daily challenge."""

from collections.abc import Awaitable, Callable
from functools import partial

from bot.commands.sharing import posted_once
from bot.commands.showing import apart, clicked_turn, turn_screen
from bot.interaction.context import Answer, Context
from bot.interaction.routing import MAX_CHOICES, on_click, slash, suggests
from bot.locales import Words, translatable
from bot.screens.actions import Action
from bot.screens.daily import day_id, share_screen, still_sealed_screen, which_date_screen
from bot.screens.parts import Screen
from bot.screens.replay import best_line_screen
from bot.services import calendar
from bot.services.modes.daily import DailyResult
from bot.services.refusals import Reason, Refusal
from bot.services.typed_dates import read_date
from data.shares import Shared


async def for_typed_date(
    ctx: Context, typed: str, show: Callable[[int], Awaitable[Screen]], custom_id: Callable[[int], str]
) -> Screen:
    """Act on a date that is exact, and offer the likely ones as buttons."""
    today = await ctx.services.dailies.today(ctx.actor)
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
        return f"#{day} · {t.date(calendar.date_of(day), 'EEE d MMMM y')}", calendar.date_of(day).isoformat()

    read = [choice(day) for day in read_date(typed, today).meanings if 1 <= day <= today]
    recent = map(choice, range(latest, max(0, latest - (366 if typed.strip() else MAX_CHOICES)), -1))
    return read or [found for found in recent if typed.strip().casefold() in " ".join(found).casefold()]


def _latest_unsealed(ctx: Context) -> int:
    return calendar.sealed_days(ctx.services.clock()).start - 1


def _sealed(ctx: Context, refusal: Refusal, *, best_line: bool) -> Screen:
    if refusal.reason is not Reason.DAILY_SEALED or (latest := _latest_unsealed(ctx)) < 1:
        raise refusal
    return still_sealed_screen(ctx.t, refusal, latest, best_line)


@on_click(Action.DAILY)
async def todays(ctx: Context) -> Screen:
    return apart(await turn_screen(ctx, await ctx.services.dailies.open(ctx.actor, ctx.think)))


@slash(
    "daily",
    translatable("Play today’s deal, the same for everyone"),
    date=translatable("Practise an earlier daily"),
    best_line=translatable("Watch an earlier daily’s best line instead of playing it"),
)
async def daily(ctx: Context, date: str | None = None, best_line: bool = False) -> Screen:
    show = partial(line_of_day, ctx) if best_line else partial(of_day, ctx, replacing=0)
    if date is not None:
        return await for_typed_date(ctx, date, show, partial(day_id, best_line=best_line))
    return await (show(await ctx.services.dailies.today(ctx.actor)) if best_line else todays(ctx))


@suggests(daily, "date")
async def earlier_dates(ctx: Context, typed: str) -> list[tuple[str, str]]:
    return date_choices(ctx.t, typed, await ctx.services.dailies.today(ctx.actor), _latest_unsealed(ctx))


@on_click(Action.PAST_DAILY)
async def of_day(ctx: Context, day: int, replacing: int) -> Screen:
    dailies = ctx.services.dailies
    if day == await dailies.today(ctx.actor):
        return await todays(ctx)
    if going := await dailies.unfinished(ctx.actor, day):
        return apart(await turn_screen(ctx, await clicked_turn(ctx, going.id)))
    try:
        past = await dailies.unsealed(ctx.actor, day, ctx.acknowledge)
    except Refusal as refusal:
        return _sealed(ctx, refusal, best_line=False)
    turn = await ctx.services.dealing.practise(ctx.actor, past.code, from_private=True, replacing=replacing)
    screen = await turn_screen(ctx, turn)
    return screen if replacing else apart(screen)


@on_click(Action.DAILY_BEST_LINE)
async def line_of_day(ctx: Context, day: int) -> Screen:
    try:
        past = await ctx.services.dailies.unsealed(ctx.actor, day, ctx.think)
    except Refusal as refusal:
        return _sealed(ctx, refusal, best_line=True)
    return best_line_screen(ctx.viewer, await ctx.services.reviewing.daily_line(ctx.actor, past, ctx.think))


@on_click(Action.SHARE)
async def share(ctx: Context, game_id: int) -> Answer:
    turn = await clicked_turn(ctx, game_id)
    ending = await ctx.services.endings.of(ctx.actor, turn) if turn.record.result else None
    if ending is None or not isinstance(ending.aftermath, DailyResult):
        raise Refusal(Reason.UNKNOWN_BUTTON)
    return await posted_once(ctx, game_id, Shared.RESULT, share_screen(ctx.viewer, ending))
