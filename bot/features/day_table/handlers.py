"""The buttons of the day's table."""

from bot.chat.context import Answer, Context
from bot.chat.screens.parts import Screen
from bot.chat.wiring import Wiring
from bot.core.refusals import Reason, Refusal
from bot.features.day_table.screens import best_game_screen
from bot.features.day_table.service.posts import Posts


async def tap_on_table(ctx: Context, day: int, custom_id: str) -> Answer:
    """Handle any button of a table: record the tapped message as the table's, and then run `custom_id`'s handler."""
    try:
        _, handler, arguments = ctx.services[Wiring].read_click(custom_id)
    except ValueError:
        raise Refusal(Reason.UNKNOWN_BUTTON) from None
    if (message := ctx.interaction.message) and not ctx.private:
        await ctx.services[Posts].seen_as(ctx.actor, day, message.id)
    answer: Answer = await handler(ctx, *arguments)
    return answer


async def best_game(ctx: Context, day: int) -> Screen:
    return best_game_screen(ctx.t, await ctx.services[Posts].best_game(ctx.actor, day, ctx.think))
