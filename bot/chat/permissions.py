"""What Discord lets the bot and a player do in a server, and which language the server has there."""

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


def may_write(interaction: discord.Interaction) -> bool:
    """Whether the person behind an interaction could send a message of their own in its channel."""
    has, channel = interaction.permissions, interaction.channel
    if interaction.guild_id is None or has.administrator:
        return True
    if isinstance(channel, discord.Thread):
        return has.send_messages_in_threads and (has.manage_threads or not channel.locked)
    return has.send_messages


def community_language(guild: discord.Guild, locale: discord.Locale | None = None) -> str | None:
    """The language that a Community server has chosen on Discord. Other servers have none, and say `en-US`.

    An interaction brings its own `locale`, which is also known for a server that the bot is not in.
    """
    locale = locale or guild.preferred_locale
    return locale.value if "COMMUNITY" in guild.features or locale is not discord.Locale.american_english else None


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
