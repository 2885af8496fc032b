"""`/puzzle`."""

from bot.commands.showing import apart
from bot.interaction.context import Context
from bot.interaction.routing import on_click, slash
from bot.locales import translatable
from bot.screens.learning import LearningAction
from bot.screens.parts import Screen
from bot.screens.puzzle import puzzle_screen
from bot.services.puzzles import Attempt
from engine import Cell


async def _shown(ctx: Context, attempt: Attempt) -> Screen:
    return puzzle_screen(ctx.viewer, await ctx.services.puzzles.explained(attempt, ctx.acknowledge))


@slash("puzzle", translatable("Find the one way to win with the next few cards"))
@on_click(LearningAction.PUZZLE)
async def puzzle(ctx: Context) -> Screen:
    return apart(await _shown(ctx, await ctx.services.puzzles.open(ctx.actor, ctx.think)))


@on_click(LearningAction.PUZZLE_NEXT)
async def next_puzzle(ctx: Context, puzzle_id: int, revision: int) -> Screen:
    puzzles = ctx.services.puzzles
    attempt = await puzzles.clicked(ctx.actor, puzzle_id, revision)
    return await _shown(ctx, await puzzles.next(ctx.actor, attempt, ctx.acknowledge))


@on_click(LearningAction.PUZZLE_PLACE)
async def place(ctx: Context, puzzle_id: int, revision: int, cell: Cell) -> Screen:
    puzzles = ctx.services.puzzles
    attempt = await puzzles.clicked(ctx.actor, puzzle_id, revision)
    return await _shown(ctx, await puzzles.place(attempt, cell, preview=ctx.actor.preferences.preview))


@on_click(LearningAction.PUZZLE_PLACE_PREVIEWED)
async def place_previewed(ctx: Context, puzzle_id: int, revision: int, cell: Cell) -> Screen:
    puzzles = ctx.services.puzzles
    return await _shown(ctx, await puzzles.place(await puzzles.clicked(ctx.actor, puzzle_id, revision), cell))


@on_click(LearningAction.PUZZLE_RETRY)
async def retry(ctx: Context, puzzle_id: int, revision: int) -> Screen:
    puzzles = ctx.services.puzzles
    return await _shown(ctx, await puzzles.retry(await puzzles.clicked(ctx.actor, puzzle_id, revision)))


@on_click(LearningAction.PUZZLE_ANSWER)
async def show_answer(ctx: Context, puzzle_id: int, revision: int) -> Screen:
    puzzles = ctx.services.puzzles
    return await _shown(ctx, await puzzles.show_answer(await puzzles.clicked(ctx.actor, puzzle_id, revision)))
