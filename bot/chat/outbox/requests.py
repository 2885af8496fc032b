"""The requests that the bot makes by itself, and what it means when one fails."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta
from http import HTTPStatus
from typing import TypeVar

import aiohttp
import discord

from bot.chat.delivery import NO_PINGS, UNDELIVERED, message_of, why_undelivered
from bot.chat.discord_internals import delete_by_token, edit_by_token
from bot.chat.outbox.pace import Pace
from bot.chat.presenter import Presenter
from bot.chat.screens.parts import Screen
from bot.core.scheduler import TryLater
from bot.core.services import Service, Services
from data.outbox import Message, Urgency

log = logging.getLogger(__name__)

T = TypeVar("T")

REQUEST_SECONDS = 35
"""The time allowed for a request and its repeat without pictures, each after the longest wait for a rate limit."""
_THREAD_ARCHIVED = 50083
UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, ANOTHERS_MESSAGE = 10003, 10008, 50005
# Waiting may help with these: no code at all, as from Cloudflare; too many edits; opening DMs too fast; sending is
# disabled for now; and a block by Cloudflare.
_NOT_FINAL = (0, 30046, 40003, 40004, 40333)


class Refused(Exception):
    """Discord has said no, and would say so again."""

    may_have_arrived = False

    def __init__(self, code: int) -> None:
        super().__init__(code)
        self.code = code


class Failed(TryLater):
    """The request may work later."""

    def __init__(self, *, may_have_arrived: bool, seconds: float = 0) -> None:
        super().__init__()
        self.may_have_arrived = may_have_arrived
        self.wait = timedelta(seconds=seconds)


def _meaning(error: Exception) -> Refused | Failed:
    """Whether a failure is final. Discord's error code decides, because Cloudflare also answers with 403 and 404."""
    if isinstance(error, discord.RateLimited):
        return Failed(may_have_arrived=False, seconds=error.retry_after)
    if not isinstance(error, discord.HTTPException):
        return Failed(may_have_arrived=not isinstance(error, aiohttp.ClientConnectorError))
    if error.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return Failed(may_have_arrived=True)
    if error.status == HTTPStatus.TOO_MANY_REQUESTS or error.code in _NOT_FINAL:
        return Failed(may_have_arrived=False)
    return Refused(error.code)


class Requests(Service):
    """The bot's own requests, which fail with `Refused` or `Failed`. A caller first waits for `pace.turn`."""

    def __init__(self, services: Services, client: discord.AutoShardedClient, presenter: Presenter) -> None:
        super().__init__(services)
        self.client = client
        self.pace = Pace(client)
        self.is_connected: Callable[[], bool] = lambda: True
        """Whether all of this process's shards are connected to the gateway."""
        self._presenter = presenter

    async def make(self, request: Awaitable[T], what: str) -> T:
        """Make any request. `what` completes "Could not" in the log."""
        try:
            async with asyncio.timeout(REQUEST_SECONDS):
                return await request
        except UNDELIVERED as error:
            meaning = _meaning(error)
            if not meaning.may_have_arrived:
                self.pace.note_refusal()
            # A refusal, such as a closed DM, is a player's or an admin's choice, and nothing for the host to mend.
            level = logging.INFO if isinstance(meaning, Refused) else logging.WARNING
            log.log(level, "Could not %s (%s).", what, why_undelivered(error))
            raise meaning from None

    async def _show(self, message: Message, screen: Screen, request: Callable[[Screen], Awaitable[T]]) -> T:
        what = f"write the {message.topic} message" + ("" if message.user_id else f" in channel {message.channel_id}")
        return await self.make(self._presenter.send(screen, request), what)

    async def post(self, message: Message, screen: Screen) -> int:
        """Post a message and return its ID. For a few minutes, a repeat with the same nonce gives the same ID."""
        channel = self.client.get_partial_messageable(message.channel_id)
        posted = await self._show(
            message, screen, lambda shown: channel.send(nonce=message.nonce, **message_of(shown, "files"))
        )
        return posted.id

    async def silent_since(self, channel_id: int, moment: datetime) -> bool:
        """Whether Discord says that nobody has posted in a channel since this moment."""
        try:
            channel = await self.make(self.client.http.get_channel(channel_id), "look up a channel")
        except Refused:
            return False
        return discord.utils.snowflake_time(int(str(channel.get("last_message_id") or 0))) < moment

    async def is_deleted(self, channel_id: int, message_id: int) -> bool:
        """Whether Discord says that a message of the bot's is gone. Without a clear answer it counts as there.

        This method waits for its own turn.
        """
        # An edit that changes nothing needs no Read Message History permission, as a look at the message would.
        message = self.client.get_partial_messageable(channel_id).get_partial_message(message_id)
        await self.pace.turn(Urgency.POST)
        try:
            await self.make(message.edit(allowed_mentions=NO_PINGS), "look for a message")
        except (Refused, Failed) as error:
            return isinstance(error, Refused) and error.code == UNKNOWN_MESSAGE
        return False

    async def open_dm(self, user_id: int) -> int:
        return (await self.make(self.client.create_dm(discord.Object(user_id)), "open a DM")).id

    def _in_channel(self, message: Message) -> discord.PartialMessage:
        assert message.message_id
        return self.client.get_partial_messageable(message.channel_id).get_partial_message(message.message_id)

    async def edit(self, message: Message, screen: Screen, token: str | None) -> None:
        """Edit by an interaction's token, or else in the channel."""

        async def request(shown: Screen) -> None:
            if token is None:
                await self._in_channel(message).edit(**message_of(shown, "attachments"))
            else:
                await edit_by_token(self.client, token, **message_of(shown, "attachments"))

        try:
            await self._show(message, screen, request)
        except Refused as refusal:
            if refusal.code != _THREAD_ARCHIVED:
                raise
            # Whoever may write in a thread may reopen it, unless it is locked. Discord archives it again by itself.
            await self.pace.turn(Urgency.TABLE)
            await self.make(self.client.http.edit_channel(message.channel_id, archived=False), "reopen a thread")
            await self._show(message, screen, request)

    async def delete(self, message: Message, token: str | None) -> None:
        """Delete by an interaction's token, or else in the channel."""
        request = delete_by_token(self.client, token) if token else self._in_channel(message).delete()
        await self.make(request, "delete a message")
