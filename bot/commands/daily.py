"""The daily challenge."""

from bot.commands.showing import apart, clicked_turn, turn_screen
from bot.interaction.context import Context
from bot.interaction.routing import MAX_CHOICES, on_click, slash, suggests
from bot.locales import translatable
from bot.screens.actions import Action
from bot.screens.daily import share_screen, which_date_screen
from bot.screens.parts import Screen
from bot.services import calendar
from bot.services.refusals import Reason, Refusal
from bot.services.typed_dates import read_days


@on_click(Action.DAILY)
async def todays(ctx: Context) -> Screen:
    return apart(await turn_screen(ctx, await ctx.services.dailies.open(ctx.actor, ctx.think)))


@slash(
    "daily", translatable("Play today’s deal, the same for everyone"), date=translatable("Practise an earlier daily")
)
async def daily(ctx: Context, date: str | None = None) -> Screen:
    if date is None:
        return await todays(ctx)
    days = read_days(date, await ctx.services.dailies.today(ctx.actor))
    if not days:
        raise Refusal(Reason.UNREADABLE_DATE, typed=date)
    return await of_day(ctx, days[0], 0) if len(days) == 1 else which_date_screen(ctx.t, days)


@suggests(daily, "date")
async def earlier_dates(ctx: Context, typed: str) -> list[tuple[str, str]]:
    latest = calendar.sealed_days(ctx.services.clock()).start - 1

    def choice(day: int) -> tuple[str, str]:
        return f"#{day} · {ctx.t.date(calendar.date_of(day), 'EEE d MMMM y')}", calendar.date_of(day).isoformat()

    read = [choice(day) for day in read_days(typed, await ctx.services.dailies.today(ctx.actor)) if 1 <= day <= latest]
    recent = map(choice, range(latest, max(0, latest - (366 if typed.strip() else MAX_CHOICES)), -1))
    return read or [found for found in recent if typed.strip().casefold() in " ".join(found).casefold()]


@on_click(Action.PAST_DAILY)
async def of_day(ctx: Context, day: int, replacing: int) -> Screen:
    dailies = ctx.services.dailies
    if day == await dailies.today(ctx.actor):
        return await todays(ctx)
    if going := await dailies.unfinished(ctx.actor, day):
        return await turn_screen(ctx, await clicked_turn(ctx, going))
    code = await dailies.unsealed_code(ctx.actor, day, ctx.acknowledge)
    turn = await ctx.services.dealing.practise(ctx.actor, code, from_private=True, replacing=replacing)
    return await turn_screen(ctx, turn)


@on_click(Action.SHARE)
async def share(ctx: Context, game_id: int) -> Screen:
    turn = await clicked_turn(ctx, game_id)
    if turn.record.day is None or turn.record.result is None:
        raise Refusal(Reason.UNKNOWN_BUTTON)
    return share_screen(ctx.viewer, await ctx.services.endings.of(ctx.actor, turn))
