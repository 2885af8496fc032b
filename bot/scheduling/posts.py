"""What the bot writes in channels on its own: the daily post."""

import asyncio
import logging
from datetime import datetime, timedelta

import aiohttp
import discord

from bot.interaction.delivery import UNDELIVERED, message_of, why_undelivered
from bot.locales import words
from bot.scheduling.source import Source
from bot.screens.daily import post_screen
from bot.services.all import Services
from bot.services.schedule import Post
from data.messages import Urgency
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


class DailyPosts(Source):
    name = "daily posts"

    async def next_due(self) -> datetime | None:
        return await self.services.schedule.next_due()

    async def run_due(self) -> None:
        while not self.stopping and (post := await self.services.schedule.claim_post()):
            self.spawn(send_daily_post(self.client, self.services, post))
            await self.pace.turn(Urgency.POST)


SOURCES: list[type[Source]] = [DailyPosts]
