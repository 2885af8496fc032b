"""Reacts when the bot joins a server, or when a server changes on Discord."""

from datetime import timedelta

import discord

from bot.chat.permissions import community_language
from bot.core.services import Services
from bot.features.admin.handlers.access import welcoming_channels
from bot.features.admin.service.admin import Admin

_NEWLY_JOINED = timedelta(days=1)


async def observe(services: Services, guild: discord.Guild) -> None:
    """Update a server's settings, because its channels or its language may have changed."""
    await services[Admin].observe(guild.id, {channel.id for channel in guild.channels}, community_language(guild))


async def joined(services: Services, guild: discord.Guild) -> None:
    await observe(services, guild)
    await services[Admin].bot_joined(guild.id, welcoming_channels(guild))


async def catch_up(services: Services, guilds: list[discord.Guild]) -> None:
    """Act on what happened in these servers while the bot was down. A host often invites it before its first start."""
    for guild in guilds:
        if not guild.unavailable:
            joined_at = guild.me and guild.me.joined_at
            await (joined if joined_at and services.clock() - joined_at < _NEWLY_JOINED else observe)(services, guild)
