"""The buttons that act on a repeating race as a whole."""

from bot.chat.context import Context, Reply
from bot.chat.screens.parts import Screen, note
from bot.features.races.handlers.showing import brought_back, clicked, own_copy, show
from bot.features.races.screens.notes import every_night_note, stop_question
from bot.features.races.screens.race import admin_row
from bot.features.races.screens.standings import table_screen
from bot.features.races.service.races import Races
from bot.features.races.service.rules import check_in_charge
from bot.features.races.service.series import Series


async def resume(ctx: Context, race_id: int) -> Screen:
    if why := await ctx.why_no_group_game():
        return note(why)
    return await brought_back(ctx, (await ctx.services[Series].resume(ctx.actor, race_id)).id)


async def join_next(ctx: Context, race_id: int) -> Screen:
    return await show(ctx, (await ctx.services[Series].join(ctx.actor, race_id)).id)


async def join_every_night(ctx: Context, race_id: int, part: int) -> Reply:
    await ctx.services[Series].join(ctx.actor, race_id, every_night=True)
    return Reply([await clicked(ctx, race_id, part), every_night_note(ctx.t)])


async def stop(ctx: Context, race_id: int) -> Screen:
    night = await ctx.services[Series].latest(ctx.actor, race_id)
    check_in_charge(ctx.actor, night)
    return stop_question(ctx.t, night)


async def stop_sure(ctx: Context, race_id: int) -> Screen:
    night = await ctx.services[Series].stop(ctx.actor, race_id)
    if night.is_open:
        return Screen(
            [ctx.t("The race no longer repeats. Today’s race is still played, and counts."), admin_row(ctx.t, night)]
        )
    return await own_copy(ctx, night.id)


async def table(ctx: Context, race_id: int, number: int) -> Screen:
    return table_screen(ctx.viewer, await ctx.services[Races].sheet_for(ctx.actor, race_id), number)
