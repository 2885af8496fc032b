"""The reminder of the daily."""

import asyncio
from dataclasses import replace

import discord

from bot.chat.context import Context
from bot.chat.permissions import players_can_read
from bot.chat.screens.parts import Form, Screen, apart
from bot.chat.screens.zones import zone_form, zone_question
from bot.core.actor import Actor
from bot.core.typed.zones import read_zone
from bot.features.daily.service import Dailies
from bot.features.play.handlers.showing import clicked_turn, turn_screen
from bot.features.reminders.screens import Action, reminder_panel, stopped_message
from bot.features.reminders.service import Reminders
from data.reminders import Reminder

_LOOK_UP_SECONDS = 10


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
    if reading.exact:
        return await _panel(ctx, await ctx.services[Reminders].set_zone(ctx.actor, ctx.t.language, reading.exact))
    pick, form, back = Action.REMIND_ZONE, Action.REMIND_ZONE_FORM, Action.REMIND_BACK
    return zone_question(ctx.t, typed, reading.meanings, now, pick=pick, form=form, back=back)


async def stop(ctx: Context) -> Screen:
    reminder = await ctx.services[Reminders].stop(ctx.actor, ctx.t.language)
    return await _panel(ctx, reminder) if ctx.private else stopped_message(ctx.t)


async def _in_server(ctx: Context, reminder: Reminder) -> Actor:
    """The player as they are in the reminder's server, unless they or the bot have left it."""
    if reminder.server_id is None or reminder.channel_id is None:
        return ctx.actor
    await ctx.think()
    try:
        async with asyncio.timeout(_LOOK_UP_SECONDS):
            member = await ctx.interaction.client.http.get_member(reminder.server_id, ctx.actor.user_id)
    except (discord.Forbidden, discord.NotFound):
        return ctx.actor
    channel = ctx.interaction.client.get_channel(reminder.channel_id)
    there = replace(ctx.actor, server_id=reminder.server_id, channel_id=reminder.channel_id)
    return replace(
        there, name=member.get("nick") or there.name, in_the_open=lambda: bool(channel) and players_can_read(channel)
    )


async def play(ctx: Context) -> Screen:
    """A DM's own daily goes by UTC and counts in no server, so this opens the server's."""
    actor = await _in_server(ctx, await ctx.services[Reminders].of(ctx.actor, ctx.t.language))
    turn = await ctx.services[Dailies].open(actor, ctx.think)
    # Typed moves in this DM mean this game too.
    await clicked_turn(ctx, turn.record.id)
    return apart(await turn_screen(ctx, turn))
