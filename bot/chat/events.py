"""Events that come from the Discord client. Their listeners open transactions of their own."""

import discord

from bot.core.events import Event
from bot.core.services import Services

SHARD_READY: Event[[Services, list[discord.Guild]], None] = Event()
"""A shard has connected. The list holds its servers."""

GUILD_JOINED: Event[[Services, discord.Guild], None] = Event()
"""The bot has been added to a server."""

GUILD_CHANGED: Event[[Services, discord.Guild], None] = Event()
"""A server's settings have changed on Discord, or one of its channels has been deleted."""
