"""`/puzzle`."""

from bot.chat.context import Context
from bot.chat.routing import slash
from bot.chat.screens.parts import Screen, apart
from bot.features.learning.screens.puzzle import puzzle_screen
from bot.features.learning.service import Attempt, Puzzles
from bot.locales import translatable
from engine import Cell


async def _shown(ctx: Context, attempt: Attempt) -> Screen:
    return puzzle_screen(ctx.viewer, await ctx.services[Puzzles].explained(attempt, ctx.acknowledge))


@slash("puzzle", translatable("Find the one way to win with the next few cards"))
async def puzzle(ctx: Context) -> Screen:
    return apart(await _shown(ctx, await ctx.services[Puzzles].open(ctx.actor, ctx.think)))


async def next_puzzle(ctx: Context, puzzle_id: int, revision: int) -> Screen:
    puzzles = ctx.services[Puzzles]
    attempt = await puzzles.clicked(ctx.actor, puzzle_id, revision)
    return await _shown(ctx, await puzzles.next(ctx.actor, attempt, ctx.acknowledge))


async def place(ctx: Context, puzzle_id: int, revision: int, cell: Cell, *, previewed: bool) -> Screen:
    puzzles = ctx.services[Puzzles]
    attempt = await puzzles.clicked(ctx.actor, puzzle_id, revision)
    return await _shown(
        ctx, await puzzles.place(attempt, cell, preview=ctx.actor.preferences.preview and not previewed)
    )


async def retry(ctx: Context, puzzle_id: int, revision: int) -> Screen:
    puzzles = ctx.services[Puzzles]
    return await _shown(ctx, await puzzles.retry(await puzzles.clicked(ctx.actor, puzzle_id, revision)))


async def show_answer(ctx: Context, puzzle_id: int, revision: int) -> Screen:
    puzzles = ctx.services[Puzzles]
    return await _shown(ctx, await puzzles.show_answer(await puzzles.clicked(ctx.actor, puzzle_id, revision)))
