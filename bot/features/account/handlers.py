"""`/settings` and `/privacy`."""

from dataclasses import replace

from discord import app_commands

from bot.chat.context import Context
from bot.chat.routing import slash
from bot.chat.screens.parts import Screen
from bot.core.erasure import Erasure
from bot.core.preferences import PlayerSettings
from bot.features.account.screens.leaving import leave_screen
from bot.features.account.screens.policy import policy_screen
from bot.features.account.screens.privacy import delete_question, deleted_screen, export_screen, kept_screen
from bot.features.account.screens.settings import Switch, settings_screen
from bot.features.account.service.accounts import Accounts
from bot.features.account.service.export import MAX_FILE_BYTES, Exports
from bot.features.rankings.service.rankings import Rankings
from bot.locales import LANGUAGES, translatable
from data.rankings.membership import Venue
from render.themes import Theme


async def _screen(ctx: Context) -> Screen:
    # A deck's first picture draws its cards, which is too slow for the event loop.
    return await ctx.draw(lambda: settings_screen(ctx.viewer))


async def _prefer(ctx: Context, **values: object) -> Screen:
    ctx.adopt(await ctx.services[PlayerSettings].change(ctx.actor, **values))
    return await _screen(ctx)


@slash("settings", translatable("Deck, aids, reminder, time zone and language"))
async def settings(ctx: Context) -> Screen:
    return await _screen(ctx)


async def deck(ctx: Context, theme: Theme) -> Screen:
    return await _prefer(ctx, theme=theme.value)


async def deck_and_buttons(ctx: Context, theme: Theme, named: bool) -> Screen:
    return await _prefer(ctx, theme=theme.value, named_buttons=named)


async def language(ctx: Context, chosen: str) -> Screen:
    return await _prefer(ctx, language=chosen if chosen in LANGUAGES else None)


async def switch(ctx: Context, name: Switch, on: bool) -> Screen:
    return await _prefer(ctx, **{name.value: on})


privacy = app_commands.Group(name="privacy", description=translatable("What is stored about you"))


@slash("export", translatable("Get all that is stored about you"), group=privacy)
async def export(ctx: Context) -> Screen:
    limit = min(ctx.interaction.filesize_limit, MAX_FILE_BYTES)
    return export_screen(ctx.t, await ctx.services[Exports].export(ctx.actor, ctx.think, limit))


@slash("delete", translatable("Delete all that is stored about you"), group=privacy)
async def delete(ctx: Context) -> Screen:
    return delete_question(ctx.t)


async def delete_sure(ctx: Context) -> Screen:
    await ctx.services[Accounts].delete(ctx.actor)
    return deleted_screen(ctx.t, ctx.services[Erasure].retention)


async def keep(ctx: Context) -> Screen:
    return kept_screen(ctx.t, await ctx.services[Accounts].has_data(ctx.actor))


async def _venues(ctx: Context) -> list[Venue]:
    """List the player's venues. A stored name may be old, so the name that Discord gives now is preferred."""
    guild_of = ctx.interaction.client.get_guild
    venues = await ctx.services[Rankings].venues(ctx.actor)
    return [replace(venue, name=guild.name) if (guild := guild_of(venue.id)) else venue for venue in venues]


@slash("leave", translatable("Leave a server’s or a group’s rankings"), group=privacy)
async def leave(ctx: Context) -> Screen:
    return leave_screen(ctx.viewer, await _venues(ctx))


async def leave_venue(ctx: Context, venue_id: int) -> Screen:
    left = next((venue for venue in await _venues(ctx) if venue.id == venue_id), None)
    if left:
        await ctx.services[Rankings].leave(ctx.actor, venue_id)
    return leave_screen(ctx.viewer, await _venues(ctx), left)


@slash("policy", translatable("See what is stored about you, and for how long"), group=privacy)
async def policy(ctx: Context) -> Screen:
    application = ctx.interaction.client.application
    return policy_screen(
        ctx.t,
        ctx.services[Erasure].retention,
        application.privacy_policy_url if application else None,
        application.terms_of_service_url if application else None,
    )
