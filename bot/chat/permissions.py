"""What Discord lets the bot do in a server, and which roles moderate."""

from collections.abc import Sequence

import discord

from bot.chat.screens.refusals import Need

_MODERATING = discord.Permissions.elevated() | discord.Permissions(
    mention_everyone=True,
    manage_nicknames=True,
    manage_events=True,
    mute_members=True,
    deafen_members=True,
    move_members=True,
    view_audit_log=True,
    pin_messages=True,
)


def missing_to_post(channel: discord.abc.GuildChannel | discord.Thread) -> list[Need]:
    """Without Attach Files a post still goes, but with no pictures."""
    has = channel.permissions_for(channel.guild.me)
    needs = {Need.VIEW: has.view_channel, Need.SEND: has.send_messages}
    if isinstance(channel, discord.Thread):
        needs = {Need.VIEW: has.view_channel, Need.SEND_IN_THREADS: has.send_messages_in_threads}
    elif isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        needs[Need.CONNECT] = has.connect
    return [need for need, granted in needs.items() if not granted]


def may_attach(channel: discord.abc.GuildChannel | discord.Thread) -> bool:
    return channel.permissions_for(channel.guild.me).attach_files


def moderates(role: discord.Role, channels: Sequence[discord.abc.GuildChannel] = ()) -> bool:
    """In the whole server, or by the settings of any one channel. A fetched server has none, and needs `channels`."""
    overwrites = (channel.overwrites_for(role) for channel in channels or role.guild.channels)
    granted = [role.permissions, *(overwrite.pair()[0] for overwrite in overwrites)]
    return any(permissions.value & _MODERATING.value for permissions in granted)
