"""The panel with a player's reminder and their time zone."""

from bot.chat.context import Context
from bot.chat.screens.parts import Form, Screen, apart
from bot.chat.screens.zones import zone_form, zone_question
from bot.core.typed.zones import read_zone
from bot.features.reminders.screens import Action, move_question, reminder_panel, stopped_message
from bot.features.reminders.service import Reminders
from data.reminders import Reminder


async def _panel(ctx: Context, reminder: Reminder) -> Screen:
    return reminder_panel(ctx.t, reminder, await ctx.services[Reminders].zone(ctx.actor), ctx.services.clock())


async def back(ctx: Context) -> Screen:
    return await _panel(ctx, await ctx.services[Reminders].of(ctx.actor, ctx.t.language))


async def remind(ctx: Context) -> Screen:
    return apart(await back(ctx))


async def pick_hour(ctx: Context, hour: int) -> Screen:
    return await _panel(ctx, await ctx.services[Reminders].set_hour(ctx.actor, ctx.t.language, hour))


async def ask_zone(ctx: Context) -> Form:
    return zone_form(ctx.t, Action.REMIND_ZONE_SEARCH)


async def search_zone(ctx: Context) -> Screen:
    return await pick_zone(ctx, ctx.typed)


async def pick_zone(ctx: Context, typed: str) -> Screen:
    reading = await read_zone(typed, now := ctx.services.clock(), ctx.t.language)
    if zone := reading.exact:
        move = await ctx.services[Reminders].move_to(ctx.actor, zone)
        return move_question(ctx.t, zone, move, now) if move.skipped else await set_zone(ctx, zone)
    pick, form, back = Action.REMIND_ZONE, Action.REMIND_ZONE_FORM, Action.REMIND_BACK
    return zone_question(ctx.t, typed, reading.meanings, now, pick=pick, form=form, back=back)


async def set_zone(ctx: Context, zone: str) -> Screen:
    return await _panel(ctx, await ctx.services[Reminders].set_zone(ctx.actor, ctx.t.language, zone))


async def stop(ctx: Context) -> Screen:
    reminder = await ctx.services[Reminders].stop(ctx.actor, ctx.t.language)
    return await _panel(ctx, reminder) if ctx.private else stopped_message(ctx.t)
