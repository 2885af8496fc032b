"""`/help`, and the tutorial: the rules, and then strategy."""

from bot.chat.context import Context
from bot.chat.routing import COMMANDS, on_click, slash
from bot.chat.screens.actions import Link
from bot.chat.screens.parts import Screen, apart
from bot.core.refusals import Reason, Refusal
from bot.features.learning.screens.actions import Action
from bot.features.learning.screens.help import help_screen
from bot.features.learning.screens.lessons import LESSONS
from bot.features.learning.screens.tutorial import FIRST_IN_STRATEGY, answer_screen, lesson_screen
from bot.features.learning.service import Puzzles
from bot.features.play.handlers.showing import turn_screen
from bot.features.play.service.dealing import Dealing
from bot.features.play.service.playing import placed
from bot.locales import translatable
from engine import Cell


def _lesson(number: int) -> int:
    if number >= len(LESSONS):
        raise Refusal(Reason.UNKNOWN_BUTTON)
    return number


@slash("tutorial", translatable("Learn to play in two minutes"))
@on_click(Link.TUTORIAL)
async def tutorial(ctx: Context) -> Screen:
    return apart(lesson_screen(ctx.viewer, 0))


@on_click(Link.STRATEGY)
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
        await ctx.services[Puzzles].finish_tutorial(ctx.actor)
    return answer_screen(ctx.viewer, number, game)


@on_click(Action.FREE_GAME)
async def free_game(ctx: Context) -> Screen:
    return apart(await turn_screen(ctx, await ctx.services[Dealing].play(ctx.actor, free_only=True)))


@slash("help", translatable("The rules, with an example"))
@on_click(Link.HELP)
async def rules(ctx: Context) -> Screen:
    return help_screen(ctx.viewer, (command.name for command in COMMANDS))
