"""The tutorial."""

from dataclasses import replace

from bot.interaction.context import Context
from bot.interaction.routing import on_click, slash
from bot.locales import translatable
from bot.screens.actions import Action
from bot.screens.parts import Screen
from bot.screens.tutorial import LESSONS, answer_screen, lesson_screen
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
    return replace(lesson_screen(ctx.viewer, 0), apart=True)


@on_click(Action.LESSON)
async def lesson(ctx: Context, number: int) -> Screen:
    return lesson_screen(ctx.viewer, _lesson(number))


@on_click(Action.LESSON_ANSWER)
async def answer(ctx: Context, number: int, cell: Cell) -> Screen:
    return answer_screen(ctx.viewer, number, placed(LESSONS[_lesson(number)].game, cell))
