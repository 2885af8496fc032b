"""What Discord lets the bot and an admin do in a server."""

import discord

from bot.chat.permissions import may_attach, missing_to_post, moderates
from bot.core.refusals import Refusal
from bot.features.admin.screens.panel import Access
from bot.features.admin.service.admin import Panel, RoleReason


def welcoming_channels(guild: discord.Guild) -> list[int]:
    """Where the bot may post: first where Discord greets new members, then where everyone can talk, in their order."""

    def rank(channel: discord.TextChannel) -> tuple[bool, bool]:
        return channel != guild.system_channel, not channel.permissions_for(guild.default_role).send_messages

    return [channel.id for channel in sorted(guild.text_channels, key=rank) if not missing_to_post(channel)]


def access_of(guild: discord.Guild | None, panel: Panel) -> Access:
    """`guild` is None where the bot is not in the server."""
    if guild is None:
        return Access(installed=False)
    server, me = panel.server, guild.me
    channel_id = server.post_channel_id or (panel.fault[1] if panel.fault else None)
    channel = guild.get_channel_or_thread(channel_id or 0)
    ping, champion = (guild.get_role(role_id or 0) for role_id in (server.ping_role_id, server.champion_role_id))
    return Access(
        installed=True,
        channel_id=channel_id,
        missing=missing_to_post(channel) if channel else (),
        attaches=channel is None or may_attach(channel),
        roles=frozenset(role.id for role in (ping, champion) if role),
        pings=not (ping and channel) or ping.mentionable or channel.permissions_for(me).mention_everyone,
        manages_roles=me.guild_permissions.manage_roles,
        above_role=champion is None or champion < me.top_role,
        role_moderates=champion is not None and moderates(champion),
    )


def check_ping_role(role: discord.Role | None) -> None:
    if role and role.is_default():
        raise Refusal(RoleReason.EVERYONE)


def check_champion_role(admin: discord.Member, role: discord.Role | None) -> None:
    """Nobody may have the bot hand out a role that they could not, or one that a good score should not earn."""
    if not admin.guild_permissions.manage_roles:
        raise Refusal(RoleReason.NOT_ROLE_MANAGER)
    if role is None:
        return
    if role.is_default():
        raise Refusal(RoleReason.EVERYONE)
    if role.managed:
        raise Refusal(RoleReason.MANAGED)
    if moderates(role):
        raise Refusal(RoleReason.MODERATING)
    if admin.id != role.guild.owner_id and role >= admin.top_role:
        raise Refusal(RoleReason.TOO_HIGH)
