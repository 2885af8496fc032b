"""`doctor --channel`: posts each kind of screen as the bot would, edits it and deletes it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import aclosing
from dataclasses import replace

import discord

from bot.chat.delivery import UNDELIVERED, message_of
from bot.chat.screens.grid import with_cards
from bot.chat.screens.parts import Screen
from bot.hosting import HostError
from bot.hosting.application import Application, ask, log_in
from bot.hosting.checks import Caution
from bot.hosting.checks.sample_screens import sample_screens
from bot.hosting.emoji_sync import card_emoji
from bot.hosting.network import reason_of
from bot.hosting.settings import Settings

_REQUEST_SECONDS = 30
_FIRST = Screen(["Foursquare's doctor is trying this channel."])
_UNTESTED = (
    "Not tested, since they need a person: answers to commands and clicks, private messages, forms, suggestions, "
    "DMs, roles, and how the screens look. Type /play there for those."
)
_ADVICE = {
    10003: "Check the channel's ID.",
    50001: "Invite the bot to that server, and let it view the channel.",
    50013: "Give the bot View Channel, Send Messages and Attach Files there.",
}


async def _try(channel: discord.PartialMessageable, name: str, screen: Screen) -> str | HostError:
    screen = replace(screen, pings=(), role_ping=None)
    step = "post"
    try:
        async with asyncio.timeout(_REQUEST_SECONDS):
            posted = channel.get_partial_message((await channel.send(**message_of(screen, "files"))).id)
        step = "edit"
        try:
            async with asyncio.timeout(_REQUEST_SECONDS):
                await posted.edit(**message_of(screen, "attachments"))
            step = "delete"
        finally:
            async with asyncio.timeout(_REQUEST_SECONDS):
                await posted.delete()
    except UNDELIVERED as error:
        advice = _ADVICE.get(getattr(error, "code", 0), "")
        return HostError(f"{name}: Discord would not {step} it ({reason_of(error)}). {advice}".strip())
    return f"{name}: posted, edited and deleted."


async def screens(settings: Settings, application: Application, channel_id: int) -> AsyncIterator[str | HostError]:
    """Try each kind of screen in the channel, and give a finding for each."""
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        await log_in(client, settings)
        assert client.user
        channel = client.get_partial_messageable(channel_id)
        yield (first := await _try(channel, "Plain text", _FIRST))
        if isinstance(first, HostError):
            return
        emoji = card_emoji((await ask(settings, "GET", f"/applications/{application.id}/emojis"))["items"])
        async with aclosing(sample_screens(channel_id, client.user.id)) as samples:
            async for name, screen in samples:
                yield await _try(channel, name, (emoji and with_cards(screen, emoji)) or screen)
    if emoji is None:
        yield Caution("Not tested: cards on the buttons. The bot uploads their emoji when it first runs.")
    yield Caution(_UNTESTED)
