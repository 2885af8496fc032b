"""The buttons of the day's table."""

from bot.chat.context import Context
from bot.chat.routing import on_click
from bot.chat.screens.parts import Screen
from bot.features.day_table.screens import Action, best_game_screen
from bot.features.day_table.service.posts import Posts


@on_click(Action.TABLE_BEST_GAME)
async def best_game(ctx: Context, day: int) -> Screen:
    return best_game_screen(ctx.t, await ctx.services[Posts].best_game(ctx.actor, day, ctx.think))
