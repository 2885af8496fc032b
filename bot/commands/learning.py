"""The rules and the tutorial."""

from dataclasses import replace

from bot.commands.exchange import Exchange
from bot.commands.routing import on_click, slash
from bot.locales import later
from bot.screens.actions import Action
from bot.screens.help import help_screen
from bot.screens.parts import Screen
from bot.screens.tutorial import LESSONS, answer_screen, lesson_screen
from bot.services.playing import placed
from bot.services.refusals import Reason, Refusal
from engine import Cell


def _lesson(number: int) -> int:
    if number >= len(LESSONS):
        raise Refusal(Reason.UNKNOWN_BUTTON)
    return number


@slash("help", later("The rules, with an example"))
@on_click(Action.HELP)
async def rules(x: Exchange) -> Screen:
    return help_screen(x.viewer)


@slash("tutorial", later("Learn to play in two minutes"))
@on_click(Action.TUTORIAL)
async def tutorial(x: Exchange) -> Screen:
    return replace(lesson_screen(x.viewer, 0), apart=True)


@on_click(Action.LESSON)
async def lesson(x: Exchange, number: int) -> Screen:
    return lesson_screen(x.viewer, _lesson(number))


@on_click(Action.LESSON_ANSWER)
async def answer(x: Exchange, number: int, cell: Cell) -> Screen:
    return answer_screen(x.viewer, number, placed(LESSONS[_lesson(number)].game, cell))
