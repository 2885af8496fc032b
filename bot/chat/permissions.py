"""What Discord lets the bot do in a server, and which channels its players can read."""

import discord

from bot.chat.screens.refusals import Need


def missing_to_post(channel: discord.abc.GuildChannel | discord.Thread) -> list[Need]:
    """The permissions that the bot lacks to post here. Attach Files is left out: a post can go without pictures."""
    has = channel.permissions_for(channel.guild.me)
    needs = {Need.VIEW: has.view_channel, Need.SEND: has.send_messages}
    if isinstance(channel, discord.Thread):
        needs = {Need.VIEW: has.view_channel, Need.SEND_IN_THREADS: has.send_messages_in_threads}
    elif isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        needs[Need.CONNECT] = has.connect
    return [need for need, granted in needs.items() if not granted]


def may_attach(channel: discord.abc.GuildChannel | discord.Thread) -> bool:
    return channel.permissions_for(channel.guild.me).attach_files


def players_can_read(channel: object) -> bool:
    """Whether a channel is open to a server's ordinary members. Outside a server that the bot is in, it counts as open.

    Some servers show their channels only to members with a role. There, any role that does not moderate will do.
    """
    if isinstance(channel, discord.Thread):
        return not channel.is_private() and players_can_read(channel.parent)
    if not isinstance(channel, discord.abc.GuildChannel) or not channel.guild.roles:
        return True
    guild = channel.guild
    if channel.permissions_for(guild.default_role).view_channel:
        return True
    if any(_talks(guild.default_role, other) for other in guild.text_channels):
        return False
    moderating = discord.Permissions.elevated()
    ordinary = (role for role in guild.roles if not role.managed and not role.permissions & moderating)
    return any(channel.permissions_for(role).view_channel for role in ordinary)


def _talks(role: discord.Role, channel: discord.TextChannel) -> bool:
    has = channel.permissions_for(role)
    return has.view_channel and has.send_messages
