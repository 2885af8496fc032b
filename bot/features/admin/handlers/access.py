"""What Discord lets the bot do in a server."""

from dataclasses import replace

import discord

from bot.chat.outbox.requests import UNKNOWN_CHANNEL, Failed, Refused, Requests
from bot.chat.permissions import may_attach, missing_to_post, players_can_read
from bot.chat.screens.refusals import Need
from bot.features.admin.screens.panel import Access
from bot.features.admin.service.admin import Panel


def welcoming_channels(guild: discord.Guild) -> list[int]:
    """List the channels in which the bot may post, with those where players will see a welcome first."""

    def rank(channel: discord.TextChannel) -> tuple[bool, ...]:
        talk = channel.permissions_for(guild.default_role).send_messages
        return not players_can_read(channel), channel != guild.system_channel, not talk

    return [channel.id for channel in sorted(guild.text_channels, key=rank) if not missing_to_post(channel)]


async def access_of(requests: Requests, guild: discord.Guild | None, panel: Panel) -> Access:
    """Find out what the bot may do in a server. `guild` is None if the bot is not in that server."""
    if guild is None:
        return Access(installed=False)
    me, channel_id = guild.me, panel.server.post_channel_id or panel.refused_in
    ping, champion = (guild.get_role(each or 0) for each in (panel.server.ping_role_id, panel.server.champion_role_id))
    access = Access(
        installed=True,
        channel_id=channel_id,
        ping_role_id=ping.id if ping else None,
        manages_role=me.guild_permissions.manage_roles and (champion is None or champion < me.top_role),
    )
    if channel_id is None:
        return access
    try:
        # Discord does not tell the bot of archived threads unasked.
        channel = guild.get_channel_or_thread(channel_id) or await requests.make(
            guild.fetch_channel(channel_id), "look up a channel"
        )
    except Refused as refusal:
        return replace(access, gone=refusal.code == UNKNOWN_CHANNEL, missing=[Need.VIEW])
    except Failed:
        return access
    return replace(
        access,
        missing=missing_to_post(channel),
        attaches=may_attach(channel),
        in_the_open=players_can_read(channel),
        pings=ping is None or ping.mentionable or channel.permissions_for(me).mention_everyone,
    )
