"""The tutorial: the rules, and then strategy."""

from bot.commands.showing import apart, turn_screen
from bot.interaction.context import Context
from bot.interaction.routing import on_click, slash
from bot.locales import translatable
from bot.screens.actions import Action
from bot.screens.lessons import LESSONS
from bot.screens.parts import Screen
from bot.screens.tutorial import FIRST_IN_STRATEGY, answer_screen, lesson_screen
from bot.services.playing import placed
from bot.services.refusals import Reason, Refusal
from engine import Cell


def _lesson(number: int) -> int:
    if number >= len(LESSONS):
        raise Refusal(Reason.UNKNOWN_BUTTON)
    return number


@slash("tutorial", translatable("Learn to play in two minutes"))
@on_click(Action.TUTORIAL)
async def tutorial(ctx: Context) -> Screen:
    return apart(lesson_screen(ctx.viewer, 0))


@on_click(Action.STRATEGY)
async def strategy(ctx: Context) -> Screen:
    return apart(lesson_screen(ctx.viewer, FIRST_IN_STRATEGY))


@on_click(Action.LESSON)
async def lesson(ctx: Context, number: int) -> Screen:
    return lesson_screen(ctx.viewer, _lesson(number))


@on_click(Action.LESSON_ANSWER)
async def answer(ctx: Context, number: int, cell: Cell) -> Screen:
    asked = LESSONS[_lesson(number)]
    game = placed(asked.game, cell)
    if number + 1 in (FIRST_IN_STRATEGY, len(LESSONS)) and not asked.faults(ctx.t, game):
        await ctx.services.puzzles.finish_tutorial(ctx.actor)
    return answer_screen(ctx.viewer, number, game)


@on_click(Action.FREE_GAME)
async def free_game(ctx: Context) -> Screen:
    return apart(await turn_screen(ctx, await ctx.services.dealing.play(ctx.actor, free_only=True)))
