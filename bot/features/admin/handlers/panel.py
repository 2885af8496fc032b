"""`/server`: its pages, and each setting on them."""

from dataclasses import replace
from typing import Any

import discord
from discord import app_commands

from bot.chat.context import Context
from bot.chat.outbox.requests import Requests
from bot.chat.routing import slash, suggests
from bot.chat.screens.parts import Form, Screen
from bot.chat.screens.zones import zone_form, zone_question
from bot.core.refusals import Reason, Refusal
from bot.core.typed.zones import find_zones, read_zone, zone_label
from bot.features.admin.handlers.access import access_of
from bot.features.admin.handlers.guilds import observe
from bot.features.admin.screens.actions import Action, Tab
from bot.features.admin.screens.doubt import doubt_screen, strike_question
from bot.features.admin.screens.panel import panel_screen, post_time
from bot.features.admin.screens.questions import season_question, zone_change_question
from bot.features.admin.service.admin import Admin
from bot.features.admin.service.doubts import Doubts
from bot.locales import LANGUAGES, translatable


def _guild(ctx: Context) -> discord.Guild | None:
    """The actor's server as the bot sees it, or None if the bot is not in that server."""
    guild = ctx.interaction.client.get_guild(ctx.actor.server())
    return guild if guild and not guild.unavailable else None


@app_commands.default_permissions(manage_guild=True)
@slash(
    "server",
    translatable("The day’s table, players, time zone and channels"),
    zone=translatable("Set the time zone: type a city"),
    hide=translatable("Hide a player from the rankings: a name or an ID"),
    show=translatable("Show a hidden player again"),
)
async def server(
    ctx: Context, zone: str | None = None, hide: discord.User | None = None, show: discord.User | None = None
) -> Screen:
    for player, hidden in ((hide, True), (show, False)):
        if player:
            await ctx.services[Admin].set_hidden(ctx.actor, player.id, player.display_name, hidden)
    if zone:
        return await pick_zone(ctx, zone)
    return await page(ctx, Tab.PLAYERS if hide or show else Tab.POSTS)


@suggests(server, "zone")
async def zones(ctx: Context, typed: str) -> list[tuple[str, str]]:
    now = ctx.services.clock()
    return [(zone_label(zone, now), zone) for zone in await find_zones(typed, now, ctx.t.language)]


async def page(ctx: Context, shown: Tab) -> Screen:
    if guild := _guild(ctx):
        await observe(ctx.services, guild)
    panel = await ctx.services[Admin].panel(ctx.actor)
    access = await access_of(ctx.services[Requests], guild, panel)
    # An admin who has just given a missing permission comes back here to see whether it helped.
    if panel.refused_in and panel.server.shows_table and not access.missing:
        access = replace(access, retrying=await ctx.services[Admin].retry_table(ctx.actor))
    if panel.server.role_refused and access.manages_role:
        await ctx.services[Admin].set(ctx.actor, role_refused=False)
    return panel_screen(ctx.t, panel, access, Tab.PLAYERS if shown is Tab.ROLES else shown)


async def ask_zone(ctx: Context) -> Form:
    ctx.actor.managed_server()
    return zone_form(ctx.t, Action.ZONE_SEARCH)


async def search_zone(ctx: Context) -> Screen:
    return await pick_zone(ctx, ctx.typed)


async def pick_zone(ctx: Context, typed: str) -> Screen:
    ctx.actor.managed_server()
    reading = await read_zone(typed, now := ctx.services.clock(), ctx.t.language)
    if not reading.exact:
        pick, form, back = Action.ZONE, Action.ZONE_FORM, Action.SERVER
        return zone_question(ctx.t, typed, reading.meanings, now, pick=pick, form=form, back=back)
    change = await ctx.services[Admin].zone_change(ctx.actor, reading.exact)
    return zone_change_question(ctx.t, change, now) if change else await page(ctx, Tab.GENERAL)


async def set_zone(ctx: Context, zone: str) -> Screen:
    await ctx.services[Admin].set_zone(ctx.actor, zone)
    return await page(ctx, Tab.GENERAL)


async def time_form(ctx: Context) -> Form:
    current = post_time((await ctx.services[Admin].panel(ctx.actor)).server)
    return Form(Action.TIME.id(), ctx.t("Post time"), ctx.t("The time, in the server’s time zone"), current)


async def set_time(ctx: Context) -> Screen:
    await ctx.services[Admin].set_post_time(ctx.actor, ctx.typed, ctx.t.language)
    return await page(ctx, Tab.POSTS)


async def post_channel(ctx: Context) -> Screen:
    await ctx.services[Admin].set_post_channel(ctx.actor, next(iter(ctx.picked), None))
    return await page(ctx, Tab.POSTS)


async def post_here(ctx: Context) -> Screen:
    await ctx.services[Admin].set_post_channel(ctx.actor, ctx.actor.channel_id)
    return await page(ctx, Tab.POSTS)


async def switch_table(ctx: Context, shown: bool) -> Screen:
    await ctx.services[Admin].set(ctx.actor, shows_table=shown)
    return await page(ctx, Tab.POSTS)


async def public_channels(ctx: Context) -> Screen:
    await ctx.services[Admin].set(ctx.actor, public_channels=ctx.picked)
    return await page(ctx, Tab.GENERAL)


async def language(ctx: Context, chosen: str) -> Screen:
    await ctx.services[Admin].set(ctx.actor, language=chosen if chosen in LANGUAGES else None)
    return await page(ctx, Tab.GENERAL)


async def hide_player(ctx: Context) -> Screen:
    data: dict[str, Any] = dict(ctx.interaction.data or {})
    resolved = data.get("resolved", {})
    for user_id, user in resolved.get("users", {}).items():
        name = resolved.get("members", {}).get(user_id, {}).get("nick") or user.get("global_name") or user["username"]
        await ctx.services[Admin].set_hidden(ctx.actor, int(user_id), name, True)
        return await page(ctx, Tab.PLAYERS)
    raise Refusal(Reason.UNKNOWN_BUTTON)


async def show_player(ctx: Context, user_id: int) -> Screen:
    await ctx.services[Admin].set_hidden(ctx.actor, user_id, "", False)
    return await page(ctx, Tab.PLAYERS)


async def season(ctx: Context) -> Screen:
    return season_question(ctx.t, await ctx.services[Admin].season_end(ctx.actor), installed=not ctx.actor.guest)


async def season_sure(ctx: Context, ending: int) -> Screen:
    await ctx.services[Admin].end_season(ctx.actor, ending)
    return await page(ctx, Tab.PLAYERS)


async def give_role(ctx: Context, wanted: bool) -> Screen:
    await ctx.services[Admin].set(ctx.actor, gives_role=wanted, role_refused=False)
    return await page(ctx, Tab.PLAYERS)


async def ping_role(ctx: Context) -> Screen:
    await ctx.services[Admin].set_ping_role(ctx.actor, next(iter(ctx.picked), None))
    return await page(ctx, Tab.POSTS)


async def pick_player(ctx: Context) -> Screen:
    if not ctx.picked:
        raise Refusal(Reason.UNKNOWN_BUTTON)
    return doubt_screen(ctx.viewer, await ctx.services[Doubts].look(ctx.actor, ctx.picked[0], first=True))


async def player_games(ctx: Context, user_id: int) -> Screen:
    return doubt_screen(ctx.viewer, await ctx.services[Doubts].look(ctx.actor, user_id))


async def pick_result(ctx: Context, to_strike: bool, game_id: int) -> Screen:
    """Ask before striking the picked result. Putting a result back harms nobody, so that is done at once."""
    if not to_strike:
        return await strike(ctx, game_id, struck=False)
    doubt = await ctx.services[Doubts].look_at_game(ctx.actor, game_id)
    picked = next((record for record in doubt.counting if record.id == game_id), None)
    return strike_question(ctx.viewer, picked) if picked else doubt_screen(ctx.viewer, doubt)


async def strike(ctx: Context, game_id: int, *, struck: bool) -> Screen:
    return await player_games(ctx, await ctx.services[Doubts].strike(ctx.actor, game_id, struck))
