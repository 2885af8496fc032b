"""The rules."""

from bot.interaction.context import Context
from bot.interaction.routing import on_click, slash
from bot.locales import translatable
from bot.screens.actions import Action
from bot.screens.help import help_screen
from bot.screens.parts import Screen


@slash("help", translatable("The rules, with an example"))
@on_click(Action.HELP)
async def rules(ctx: Context) -> Screen:
    return help_screen(ctx.viewer)
