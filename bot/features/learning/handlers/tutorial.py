"""`/help`, the tutorial and the strategy lessons."""

from collections.abc import Sized

from bot.chat.context import Context
from bot.chat.routing import slash
from bot.chat.screens.parts import Screen, apart
from bot.chat.wiring import Wiring
from bot.core.refusals import Reason, Refusal
from bot.features.learning.screens.help import commands_screen, help_screen
from bot.features.learning.screens.lessons import FIRST_NUMBER, LESSONS, answer_screen, lesson_screen
from bot.features.learning.screens.tutorial import STEPS, game_at, step_screen, win_screen
from bot.features.learning.service import Tutorials
from bot.features.play.service.playing import placed
from bot.locales import translatable
from engine import Cell


def _index(index: int, among: Sized) -> int:
    if not 0 <= index < len(among):
        raise Refusal(Reason.UNKNOWN_BUTTON)
    return index


@slash("tutorial", translatable("Win your first game in two minutes"))
async def tutorial(ctx: Context) -> Screen:
    return apart(step_screen(ctx.viewer, 0))


async def tutorial_place(ctx: Context, number: int, cell: Cell) -> Screen:
    game = placed(game_at(_index(number, STEPS)), cell)
    if cell != STEPS[number].cell:
        return step_screen(ctx.viewer, number, miss=cell)
    if game.outcome is None:
        return step_screen(ctx.viewer, number + 1)
    await ctx.services[Tutorials].finish(ctx.actor)
    return win_screen(ctx.viewer)


async def strategy(ctx: Context) -> Screen:
    return apart(lesson_screen(ctx.viewer, 0))


async def lesson(ctx: Context, number: int) -> Screen:
    if number < FIRST_NUMBER:
        return step_screen(ctx.viewer, 0)
    return lesson_screen(ctx.viewer, _index(number - FIRST_NUMBER, LESSONS))


async def answer(ctx: Context, number: int, cell: Cell) -> Screen:
    if number < FIRST_NUMBER:
        return step_screen(ctx.viewer, 0)
    index = _index(number - FIRST_NUMBER, LESSONS)
    return answer_screen(ctx.viewer, index, placed(LESSONS[index].game, cell))


@slash("help", translatable("The rules, with an example"))
async def rules(ctx: Context) -> Screen:
    return help_screen(ctx.viewer)


async def commands(ctx: Context) -> Screen:
    return commands_screen(ctx.viewer, {each.name: each.description for each in ctx.services[Wiring].commands})
