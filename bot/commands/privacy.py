"""A player's data."""

from discord import app_commands

from bot.interaction.context import Context
from bot.interaction.routing import COMMANDS, on_click, slash
from bot.locales import translatable
from bot.screens.actions import Action
from bot.screens.parts import Screen
from bot.screens.privacy import delete_question, deleted_screen, export_screen, kept_screen
from bot.services.export import MAX_FILE_BYTES

privacy = app_commands.Group(name="privacy", description=translatable("What is stored about you"))
COMMANDS.append(privacy)


@slash("export", translatable("Get all that is stored about you"), group=privacy)
async def export(ctx: Context) -> Screen:
    limit = min(ctx.interaction.filesize_limit, MAX_FILE_BYTES)
    return export_screen(ctx.t, await ctx.services.exports.export(ctx.actor, ctx.think, limit))


@slash("delete", translatable("Delete all that is stored about you"), group=privacy)
async def delete(ctx: Context) -> Screen:
    return delete_question(ctx.t)


@on_click(Action.DELETE)
async def delete_sure(ctx: Context) -> Screen:
    return deleted_screen(ctx.t, await ctx.services.accounts.delete(ctx.actor))


@on_click(Action.KEEP)
async def keep(ctx: Context) -> Screen:
    return kept_screen(ctx.t, await ctx.services.accounts.has_data(ctx.actor))
