"""A player's own games."""

from dataclasses import replace

from bot.commands.showing import clicked_turn, turn_screen
from bot.interaction.context import Context
from bot.interaction.routing import on_click, slash
from bot.locales import translatable
from bot.screens.actions import Action
from bot.screens.history import history_screen
from bot.screens.parts import Screen


@slash("history", translatable("Your games, to open again"))
async def history(ctx: Context) -> Screen:
    return await history_page(ctx, 0)


@on_click(Action.HISTORY)
async def history_page(ctx: Context, number: int) -> Screen:
    challenges = [] if number else await ctx.services.duelling.open_challenges(ctx.actor)
    return history_screen(ctx.viewer, await ctx.services.history.page(ctx.actor, number), challenges)


@on_click(Action.REOPEN)
async def reopen(ctx: Context, game_id: int) -> Screen:
    """Shown to the player alone, which leaves the game's own privacy as it is."""
    return replace(await turn_screen(ctx, await clicked_turn(ctx, game_id)), private=True, apart=True)
