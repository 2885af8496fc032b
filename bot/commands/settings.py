"""A player's settings."""

from bot.interaction.context import Context
from bot.interaction.routing import on_click, slash
from bot.locales import LANGUAGES, translatable
from bot.screens.actions import Action
from bot.screens.parts import Screen
from bot.screens.settings import Switch, settings_screen
from render import Theme


async def _prefer(ctx: Context, **values: object) -> Screen:
    ctx.adopt(await ctx.services.accounts.prefer(ctx.actor, **values))
    # A deck's first picture draws its cards, which is too slow for the event loop.
    return await ctx.draw(lambda: settings_screen(ctx.viewer))


@slash("settings", translatable("Deck, language, text only and other aids"))
async def settings(ctx: Context) -> Screen:
    return settings_screen(ctx.viewer)


@on_click(Action.DECK)
async def deck(ctx: Context, theme: Theme) -> Screen:
    return await _prefer(ctx, theme=theme.value)


@on_click(Action.LANGUAGE)
async def language(ctx: Context, chosen: str) -> Screen:
    return await _prefer(ctx, language=chosen if chosen in LANGUAGES else None)


@on_click(Action.SWITCH)
async def switch(ctx: Context, name: Switch, on: bool) -> Screen:
    return await _prefer(ctx, **{name.value: on})
