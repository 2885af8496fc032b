"""The daily challenge."""

import asyncio
from functools import partial

from bot.chat.context import Answer, Context
from bot.chat.dates import date_choices, for_typed_date
from bot.chat.routing import slash, suggests
from bot.chat.screens.parts import Screen, apart
from bot.core import calendar
from bot.core.refusals import Reason, Refusal
from bot.core.venues import Venues
from bot.features.coaching.screens.replay import best_line_screen
from bot.features.coaching.service.reviewing import Reviewing
from bot.features.daily.mode import DailyResult
from bot.features.daily.screens import day_id, group_screen, share_screen, still_sealed_screen
from bot.features.daily.service import POST_COMING, Dailies, DailyReason, day_of_game
from bot.features.play.handlers.sharing import posted_once
from bot.features.play.handlers.showing import clicked_turn, turn_screen
from bot.features.play.service.dealing import Dealing
from bot.features.play.service.endings import Endings
from bot.locales import translatable
from data.shares import Shared

# The waits in seconds between looks at a post that is on its way. Discord allows three seconds for an answer.
_WAITS = 0.02, 0.05, *[0.1] * 11


def _latest_unsealed(ctx: Context) -> int:
    return calendar.sealed_days(ctx.services.clock()).start - 1


def _sealed(ctx: Context, refusal: Refusal, *, best_line: bool) -> Screen:
    if refusal.reason is not DailyReason.DAILY_SEALED or (latest := _latest_unsealed(ctx)) < 1:
        raise refusal
    return still_sealed_screen(ctx.t, refusal, latest, best_line)


async def _let_posts_go_first(ctx: Context, day: int) -> None:
    """Wait briefly for a post such as the day's table, which would push the board off screen if it came later."""
    for seconds in _WAITS:
        if not any(await ctx.services.announce(POST_COMING, ctx.services, ctx.actor, day)):
            return
        ctx.slot.free()
        await asyncio.sleep(seconds)


async def todays(ctx: Context) -> Screen:
    turn = await ctx.services[Dailies].open(ctx.actor, ctx.think)
    await _let_posts_go_first(ctx, day_of_game(turn.record))
    return apart(await turn_screen(ctx, turn))


@slash(
    "daily",
    translatable("Play today’s deal, the same for everyone"),
    date=translatable("Practise an earlier daily"),
    best_line=translatable("Watch an earlier daily’s best moves instead of playing it"),
)
async def daily(ctx: Context, date: str | None = None, best_line: bool = False) -> Answer:
    show = partial(line_of_day, ctx) if best_line else partial(of_day, ctx, replacing=0)
    if date is not None:
        return await for_typed_date(
            ctx, date, lambda day: show(day.number), lambda day: day_id(day.number, best_line), only_days=True
        )
    return await (show(await ctx.services[Venues].today(ctx.actor)) if best_line else todays(ctx))


@suggests(daily, "date")
async def earlier_dates(ctx: Context, typed: str) -> list[tuple[str, str]]:
    today = await ctx.services[Venues].today(ctx.actor)
    return date_choices(ctx.t, typed, today, _latest_unsealed(ctx), only_days=True)


async def of_day(ctx: Context, day: int, replacing: int) -> Screen:
    dailies = ctx.services[Dailies]
    if day == await ctx.services[Venues].today(ctx.actor):
        return await todays(ctx)
    if going := await dailies.unfinished(ctx.actor, day):
        return apart(await turn_screen(ctx, await clicked_turn(ctx, going.id)))
    try:
        past = await dailies.unsealed(ctx.actor, day, ctx.acknowledge)
    except Refusal as refusal:
        return _sealed(ctx, refusal, best_line=False)
    turn = await ctx.services[Dealing].practise(ctx.actor, past.code, from_private=True, replacing=replacing)
    screen = await turn_screen(ctx, turn)
    return screen if replacing else apart(screen)


async def line_of_day(ctx: Context, day: int) -> Screen:
    try:
        past = await ctx.services[Dailies].unsealed(ctx.actor, day, ctx.think)
    except Refusal as refusal:
        return _sealed(ctx, refusal, best_line=True)
    return best_line_screen(ctx.viewer, await ctx.services[Reviewing].daily_line(ctx.actor, past, ctx.think))


async def share(ctx: Context, game_id: int) -> Answer:
    turn = await clicked_turn(ctx, game_id)
    ending = await ctx.services[Endings].of(ctx.actor, turn) if turn.record.result else None
    if ending is None or not isinstance(ending.aftermath, DailyResult):
        raise Refusal(Reason.UNKNOWN_BUTTON)
    if ctx.actor.in_group:
        results = await ctx.services[Dailies].in_group(ctx.actor, ending.aftermath.day)
        screen = await ctx.draw(partial(group_screen, ctx.viewer, ending, results))
    else:
        screen = await ctx.draw(partial(share_screen, ctx.viewer, ending))
    return await posted_once(ctx, game_id, Shared.RESULT, screen)
