"""The buttons of the day's table."""

from bot.chat.context import Answer, Context
from bot.chat.routing import on_click, read_click
from bot.chat.screens.parts import Screen
from bot.core.refusals import Reason, Refusal
from bot.features.day_table.screens import Action, best_game_screen
from bot.features.day_table.service.posts import Posts


@on_click(Action.ON_TABLE)
async def tapped(ctx: Context, day: int, custom_id: str) -> Answer:
    """Any button of a table. The tap tells which message the table is, and then does what `custom_id` says."""
    try:
        _, handler, arguments = read_click(custom_id)
    except ValueError:
        raise Refusal(Reason.UNKNOWN_BUTTON) from None
    if (message := ctx.interaction.message) and not ctx.private:
        await ctx.services[Posts].seen_as(ctx.actor, day, message.id)
    return await handler(ctx, *arguments)


@on_click(Action.TABLE_BEST_GAME)
async def best_game(ctx: Context, day: int) -> Screen:
    return best_game_screen(ctx.t, await ctx.services[Posts].best_game(ctx.actor, day, ctx.think))
