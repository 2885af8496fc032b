"""Hints and undo."""

from functools import partial

from bot.chat.context import Context
from bot.chat.routing import on_click, slash
from bot.chat.screens.parts import Screen
from bot.features.play.handlers.showing import clicked_turn, turn_screen
from bot.features.play.screens.actions import Action
from bot.features.play.service.assistance import Assistance, Consent
from bot.features.play.service.playing import Playing
from bot.locales import translatable


@slash("hint", translatable("Ask the coach where to place your card"))
async def hint(ctx: Context) -> Screen:
    turn = await ctx.services[Playing].current(ctx.actor)
    wait = partial(ctx.think, private=turn.record.private or bool(await ctx.why_not_public()))
    return await turn_screen(ctx, await ctx.services[Assistance].hint(ctx.actor, turn, wait))


@on_click(Action.HINT)
async def hint_button(ctx: Context, game_id: int, revision: int) -> Screen:
    turn = await clicked_turn(ctx, game_id, revision)
    return await turn_screen(ctx, await ctx.services[Assistance].hint(ctx.actor, turn, ctx.acknowledge))


@on_click(Action.HINT_AND_FORFEIT)
async def hint_and_forfeit(ctx: Context, game_id: int, revision: int, replacing: int) -> Screen:
    turn = await clicked_turn(ctx, game_id, revision)
    return await turn_screen(
        ctx, await ctx.services[Assistance].hint(ctx.actor, turn, ctx.acknowledge, Consent(replacing or None))
    )


@on_click(Action.UNDO)
async def undo(ctx: Context, game_id: int, revision: int) -> Screen:
    return await turn_screen(
        ctx, await ctx.services[Assistance].undo(ctx.actor, await clicked_turn(ctx, game_id, revision))
    )


@on_click(Action.UNDO_AND_FORFEIT)
async def undo_and_forfeit(ctx: Context, game_id: int, revision: int, replacing: int) -> Screen:
    turn = await clicked_turn(ctx, game_id, revision)
    return await turn_screen(ctx, await ctx.services[Assistance].undo(ctx.actor, turn, Consent(replacing or None)))
