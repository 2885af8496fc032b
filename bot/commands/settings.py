"""A player's settings and data."""

from discord import app_commands

from bot.interaction.context import Context
from bot.interaction.routing import COMMANDS, on_click, slash
from bot.locales import LANGUAGES, translatable
from bot.screens.actions import Action
from bot.screens.parts import Screen
from bot.screens.settings import Switch, delete_question, deleted_screen, export_screen, kept_screen, settings_screen
from render import Theme

privacy = app_commands.Group(name="privacy", description=translatable("What is stored about you"))
COMMANDS.append(privacy)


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


@slash("export", translatable("Get all that is stored about you"), group=privacy)
async def export(ctx: Context) -> Screen:
    ctx.step_aside()
    stored = await ctx.services.accounts.export(ctx.actor)
    return await ctx.draw(lambda: export_screen(ctx.t, stored))


@slash("delete", translatable("Delete all that is stored about you"), group=privacy)
async def delete(ctx: Context) -> Screen:
    return delete_question(ctx.t)


@on_click(Action.DELETE)
async def delete_sure(ctx: Context) -> Screen:
    return deleted_screen(ctx.t, await ctx.services.accounts.delete(ctx.actor))


@on_click(Action.KEEP)
async def keep(ctx: Context) -> Screen:
    return kept_screen(ctx.t)
