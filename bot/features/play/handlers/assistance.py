"""Hints and undo."""

from functools import partial

from bot.chat.context import Context
from bot.chat.routing import slash
from bot.chat.screens.parts import Screen
from bot.features.play.handlers.showing import clicked_turn, turn_screen
from bot.features.play.service.assistance import Assistance
from bot.features.play.service.playing import Playing
from bot.locales import translatable


@slash("hint", translatable("Ask the coach, a computer player, where to place your card"))
async def hint(ctx: Context) -> Screen:
    turn = await ctx.services[Playing].current(ctx.actor)
    wait = partial(ctx.think, private=turn.record.private)
    return await turn_screen(ctx, await ctx.services[Assistance].hint(ctx.actor, turn, wait))


async def hint_button(ctx: Context, game_id: int, revision: int, consent: int | None) -> Screen:
    turn = await clicked_turn(ctx, game_id, revision)
    return await turn_screen(ctx, await ctx.services[Assistance].hint(ctx.actor, turn, ctx.acknowledge, consent))


async def undo(ctx: Context, game_id: int, revision: int, consent: int | None) -> Screen:
    turn = await clicked_turn(ctx, game_id, revision)
    return await turn_screen(ctx, await ctx.services[Assistance].undo(ctx.actor, turn, consent))
