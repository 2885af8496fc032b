"""What a server's admins set."""

from typing import Any

import discord
from discord import app_commands

from bot.interaction.context import Context
from bot.interaction.routing import on_click, slash, suggests
from bot.locales import LANGUAGES, translatable
from bot.screens.actions import Action
from bot.screens.parts import Form, Screen
from bot.screens.server import panel_screen, post_time, season_question, zone_label
from bot.services.admin import Panel
from bot.services.refusals import Reason, Refusal
from bot.services.zones import find_zones


def _screen(ctx: Context, panel: Panel) -> Screen:
    guild = ctx.interaction.client.get_guild(panel.server.id)
    channel = guild and guild.get_channel(panel.server.post_channel_id or 0)
    may_post = not (guild and channel) or channel.permissions_for(guild.me).send_messages
    return panel_screen(ctx.t, panel, installed=guild is not None, may_post=may_post)


def _data(ctx: Context) -> dict[str, Any]:
    return dict(ctx.interaction.data or {})


def _picked(ctx: Context) -> tuple[int, ...]:
    """The IDs chosen in a menu of channels or users."""
    return tuple(map(int, _data(ctx).get("values", ())))


def _typed(ctx: Context) -> str:
    """What was typed in a form's one field."""
    [field] = _data(ctx).get("components") or [{}]
    return str(field.get("component", {}).get("value", ""))


@app_commands.default_permissions(manage_guild=True)
@slash(
    "server",
    translatable("Time zone, daily post, channels and seasons"),
    zone=translatable("Set the time zone: type a city"),
    hide=translatable("Hide a player from the rankings, also by ID"),
    show=translatable("Show a hidden player again"),
)
async def server(
    ctx: Context, zone: str | None = None, hide: discord.User | None = None, show: discord.User | None = None
) -> Screen:
    admin = ctx.services.admin
    for player, hidden in ((hide, True), (show, False)):
        if player:
            await admin.set_hidden(ctx.actor, player.id, player.display_name, hidden)
    return _screen(ctx, await (admin.set_zone(ctx.actor, zone) if zone else admin.panel(ctx.actor)))


@suggests(server, "zone")
async def zones(ctx: Context, typed: str) -> list[tuple[str, str]]:
    now = ctx.services.clock()
    return [(zone_label(zone, now), zone) for zone in find_zones(typed, now)]


@on_click(Action.SERVER)
async def panel(ctx: Context) -> Screen:
    return _screen(ctx, await ctx.services.admin.panel(ctx.actor))


@on_click(Action.ZONE_FORM)
async def zone_form(ctx: Context) -> Form:
    await ctx.services.admin.panel(ctx.actor)
    return Form(Action.ZONE_SEARCH.id(), ctx.t("Time zone"), ctx.t("A city or a country"), "Amsterdam")


@on_click(Action.ZONE_SEARCH)
async def search_zone(ctx: Context) -> Screen:
    return await pick_zone(ctx, _typed(ctx))


@on_click(Action.ZONE)
async def pick_zone(ctx: Context, zone: str) -> Screen:
    return _screen(ctx, await ctx.services.admin.set_zone(ctx.actor, zone))


@on_click(Action.TIME_FORM)
async def time_form(ctx: Context) -> Form:
    current = post_time((await ctx.services.admin.panel(ctx.actor)).server)
    return Form(Action.TIME.id(), ctx.t("Post time"), ctx.t("The time, in the server’s time zone"), current)


@on_click(Action.TIME)
async def set_time(ctx: Context) -> Screen:
    return _screen(ctx, await ctx.services.admin.set_post_time(ctx.actor, _typed(ctx)))


@on_click(Action.POST_CHANNEL)
async def post_channel(ctx: Context) -> Screen:
    channel_id, locale = next(iter(_picked(ctx)), None), ctx.interaction.guild_locale
    return _screen(
        ctx, await ctx.services.admin.set_post(ctx.actor, post_channel_id=channel_id, locale=locale and locale.value)
    )


@on_click(Action.PUBLIC_CHANNELS)
async def public_channels(ctx: Context) -> Screen:
    return _screen(ctx, await ctx.services.admin.set(ctx.actor, public_channels=_picked(ctx)))


@on_click(Action.SERVER_LANGUAGE)
async def language(ctx: Context, chosen: str) -> Screen:
    return _screen(ctx, await ctx.services.admin.set(ctx.actor, language=chosen if chosen in LANGUAGES else None))


@on_click(Action.HIDE)
async def hide_player(ctx: Context) -> Screen:
    resolved = _data(ctx).get("resolved", {})
    for user_id, user in resolved.get("users", {}).items():
        name = resolved.get("members", {}).get(user_id, {}).get("nick") or user.get("global_name") or user["username"]
        return _screen(ctx, await ctx.services.admin.set_hidden(ctx.actor, int(user_id), name, True))
    raise Refusal(Reason.UNKNOWN_BUTTON)


@on_click(Action.UNHIDE)
async def show_player(ctx: Context, user_id: int) -> Screen:
    return _screen(ctx, await ctx.services.admin.set_hidden(ctx.actor, user_id, "", False))


@on_click(Action.SEASON)
async def season(ctx: Context) -> Screen:
    return season_question(ctx.t, await ctx.services.admin.panel(ctx.actor))


@on_click(Action.SEASON_SURE)
async def season_sure(ctx: Context, ending: int) -> Screen:
    return _screen(ctx, await ctx.services.admin.end_season(ctx.actor, ending))
