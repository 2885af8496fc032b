"""The buttons of the day's table."""

from bot.interaction.context import Context
from bot.interaction.routing import on_click
from bot.screens.actions import Action
from bot.screens.parts import Screen
from bot.screens.posts import best_game_screen


@on_click(Action.TABLE_BEST_GAME)
async def best_game(ctx: Context, day: int) -> Screen:
    return best_game_screen(ctx.t, await ctx.services.posts.best_game(ctx.actor, day, ctx.think))
