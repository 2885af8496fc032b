"""What the bot writes in channels on its own: the daily post, and edits to a duel's message."""

import asyncio
import logging
from contextlib import suppress
from datetime import timedelta

import aiohttp
import discord

from bot.interaction.delivery import UNDELIVERED, message_of, why_undelivered
from bot.locales import words
from bot.screens.daily import post_screen
from bot.screens.duel import duel_screen
from bot.services.all import Services
from bot.services.duelling import Match
from bot.services.refusals import Refusal
from bot.services.schedule import Post
from data.servers import PostFault

log = logging.getLogger(__name__)

_RETRY_AFTER = timedelta(minutes=1)
_REQUEST_SECONDS = 60


async def send_daily_post(client: discord.Client, services: Services, post: Post) -> None:
    server, fault, retry_at = post.server, None, None
    guild = client.get_guild(server.id)
    t = words(server.language or (guild.preferred_locale.value if guild and not guild.unavailable else server.locale))
    channel = client.get_partial_messageable(server.post_channel_id or 0)
    try:
        # discord.py repeats a request after a 5xx. With this nonce, Discord drops a repeat of one that it took.
        async with asyncio.timeout(_REQUEST_SECONDS):
            await channel.send(nonce=f"{server.id:x}-{post.day}", **message_of(post_screen(t, post), "files"))
    except UNDELIVERED as error:
        log.warning("Could not send the daily post of server %d (%s).", server.id, why_undelivered(error))
        status = error.status if isinstance(error, discord.HTTPException) else None
        fault = {404: PostFault.CHANNEL_GONE, 403: PostFault.FORBIDDEN}.get(status or 0, PostFault.UNCONFIRMED)
        if status == 429 or isinstance(error, aiohttp.ClientConnectorError):
            retry_at = services.clock() + _RETRY_AFTER
    await services.schedule.report_post(post, fault, retry_at=retry_at)


def _looks(match: Match) -> object:
    """All that a duel's message depends on."""
    return match.duel.stage, [record and record.result for record in (match.challenger, match.opponent)]


async def update_duel_message(
    client: discord.Client, services: Services, duel_id: int, shown: Match | None = None
) -> None:
    """Bring a duel's public message up to date. `shown` is what a click has just put there."""
    if not await services.duelling.claim_edit(duel_id) and shown is None:
        return
    # An edit that fails is not repeated: the message's own button and /history lead to the result.
    with suppress(Refusal, *UNDELIVERED):
        # Read again after each edit, in case a newer one overtook it on the way.
        while (match := await services.duelling.match(duel_id)).duel.message_id:
            if shown and _looks(shown) == _looks(match):
                return
            duel, shown = match.duel, match
            message = client.get_partial_messageable(duel.channel_id).get_partial_message(duel.message_id or 0)
            async with asyncio.timeout(_REQUEST_SECONDS):
                await message.edit(**message_of(duel_screen(words(duel.language), match), "attachments"))
