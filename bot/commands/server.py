"""What a server's admins set."""

from typing import Any

import discord
from discord import app_commands

from bot.commands.exchange import Exchange
from bot.commands.routing import on_click, slash, suggests
from bot.locales import LANGUAGES, later
from bot.screens.actions import Action
from bot.screens.parts import Screen
from bot.screens.server import panel_screen, post_time, season_question, zone_label
from bot.services.admin import Panel
from bot.services.refusals import Reason, Refusal
from bot.services.zones import find_zones


def _screen(x: Exchange, panel: Panel) -> Screen:
    x.wake_chores()
    guild = x.interaction.client.get_guild(panel.server.id)
    channel = guild and guild.get_channel(panel.server.post_channel_id or 0)
    may_post = not (guild and channel) or channel.permissions_for(guild.me).send_messages
    return panel_screen(x.t, panel, installed=guild is not None, may_post=may_post)


def _data(x: Exchange) -> dict[str, Any]:
    return dict(x.interaction.data or {})


def _picked(x: Exchange) -> tuple[int, ...]:
    """The IDs chosen in a menu of channels or users."""
    return tuple(map(int, _data(x).get("values", ())))


def _typed(x: Exchange) -> str:
    """What was typed in a form's one field."""
    [field] = _data(x).get("components") or [{}]
    return str(field.get("component", {}).get("value", ""))


async def _ask(x: Exchange, action: Action, title: str, label: str, example: str) -> None:
    form = discord.ui.Modal(title=title, custom_id=action.id())
    field: discord.ui.TextInput[Any] = discord.ui.TextInput(custom_id="text", placeholder=example, max_length=60)
    await x.delivery.ask(form.add_item(discord.ui.Label(text=label, component=field)))


@app_commands.default_permissions(manage_guild=True)
@slash(
    "server",
    later("Time zone, daily post, channels and seasons"),
    zone=later("Set the time zone: type a city"),
    hide=later("Hide a player from the rankings, also by ID"),
    show=later("Show a hidden player again"),
)
async def server(
    x: Exchange, zone: str | None = None, hide: discord.User | None = None, show: discord.User | None = None
) -> Screen:
    admin = x.services.admin
    for player, hidden in ((hide, True), (show, False)):
        if player:
            await admin.set_hidden(x.seat, player.id, player.display_name, hidden)
    return _screen(x, await (admin.set_zone(x.seat, zone) if zone else admin.panel(x.seat)))


@suggests(server, "zone")
async def zones(x: Exchange, typed: str) -> list[tuple[str, str]]:
    now = x.services.clock()
    return [(zone_label(zone, now), zone) for zone in find_zones(typed, now)]


@on_click(Action.SERVER)
async def panel(x: Exchange) -> Screen:
    return _screen(x, await x.services.admin.panel(x.seat))


@on_click(Action.ZONE_FORM)
async def zone_form(x: Exchange) -> None:
    await x.services.admin.panel(x.seat)
    await _ask(x, Action.ZONE_SEARCH, x.t("Time zone"), x.t("A city or a country"), "Amsterdam")


@on_click(Action.ZONE_SEARCH)
async def search_zone(x: Exchange) -> Screen:
    return await pick_zone(x, _typed(x))


@on_click(Action.ZONE)
async def pick_zone(x: Exchange, zone: str) -> Screen:
    return _screen(x, await x.services.admin.set_zone(x.seat, zone))


@on_click(Action.TIME_FORM)
async def time_form(x: Exchange) -> None:
    current = post_time((await x.services.admin.panel(x.seat)).server)
    await _ask(x, Action.TIME, x.t("Post time"), x.t("The time, in the server’s time zone"), current)


@on_click(Action.TIME)
async def set_time(x: Exchange) -> Screen:
    return _screen(x, await x.services.admin.set_post_time(x.seat, _typed(x)))


@on_click(Action.POST_CHANNEL)
async def post_channel(x: Exchange) -> Screen:
    channel_id, locale = next(iter(_picked(x)), None), x.interaction.guild_locale
    return _screen(
        x, await x.services.admin.set_post(x.seat, post_channel_id=channel_id, locale=locale and locale.value)
    )


@on_click(Action.PUBLIC_CHANNELS)
async def public_channels(x: Exchange) -> Screen:
    return _screen(x, await x.services.admin.set(x.seat, public_channels=_picked(x)))


@on_click(Action.SERVER_LANGUAGE)
async def language(x: Exchange, chosen: str) -> Screen:
    return _screen(x, await x.services.admin.set(x.seat, language=chosen if chosen in LANGUAGES else None))


@on_click(Action.HIDE)
async def hide_player(x: Exchange) -> Screen:
    resolved = _data(x).get("resolved", {})
    for user_id, user in resolved.get("users", {}).items():
        name = resolved.get("members", {}).get(user_id, {}).get("nick") or user.get("global_name") or user["username"]
        return _screen(x, await x.services.admin.set_hidden(x.seat, int(user_id), name, True))
    raise Refusal(Reason.UNKNOWN_BUTTON)


@on_click(Action.UNHIDE)
async def show_player(x: Exchange, user_id: int) -> Screen:
    return _screen(x, await x.services.admin.set_hidden(x.seat, user_id, "", False))


@on_click(Action.SEASON)
async def season(x: Exchange) -> Screen:
    return season_question(x.t, await x.services.admin.panel(x.seat))


@on_click(Action.SEASON_SURE)
async def season_sure(x: Exchange, ending: int) -> Screen:
    return _screen(x, await x.services.admin.end_season(x.seat, ending))
