"""The requests that the bot makes by itself, and what it means when one fails."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from datetime import datetime, timedelta
from functools import partial
from http import HTTPStatus
from typing import Any, TypeVar

import aiohttp
import discord
from discord.http import Route, handle_message_parameters

from bot.chat.delivery import NO_PINGS, UNDELIVERED, message_of, why_undelivered
from bot.chat.outbox.pace import Pace
from bot.chat.presenter import Presenter
from bot.chat.screens.parts import Screen
from bot.core.scheduler import TryLater
from bot.core.services import Service, Services
from data.outbox import Message, Urgency

log = logging.getLogger(__name__)

T = TypeVar("T")

REQUEST_SECONDS = 35
"""Longer than the 30 s that discord.py may wait to stay within a channel's rate limit."""
_THREAD_ARCHIVED = 50083
UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, ANOTHERS_MESSAGE = 10003, 10008, 50005
# No code at all, as from Cloudflare; too many edits; opening DMs too fast; sending is disabled for now; Cloudflare.
_NOT_FINAL = (0, 30046, 40003, 40004, 40333)
_ORIGINAL = "/webhooks/{webhook_id}/{webhook_token}/messages/@original"
_PACE: ContextVar[Pace | None] = ContextVar("pace", default=None)
"""Set while one of these requests is being made."""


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


async def _try_once(request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType) -> aiohttp.ClientResponse:
    """An aiohttp middleware, which keeps discord.py from sleeping and trying again after a 429 or a server error.

    After a stop during that sleep, nobody would know that nothing was sent. A timeout during the sleep of a global
    limit would leave all later requests waiting for ever. And a second try's 429 would hide that the first may have
    arrived.
    """
    response, pace = await send(request), _PACE.get()
    if pace and response.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        response.release()
        raise discord.DiscordServerError(response, None)
    if pace is None or response.status != HTTPStatus.TOO_MANY_REQUESTS:
        return response
    async with response:
        limit = await response.json() if response.content_type == "application/json" else {}
    seconds = float(limit.get("retry_after") or response.headers.get("Retry-After", 0))
    # Only Discord's own answers have a Via header. Cloudflare's limit is on the whole bot.
    if limit.get("global") or "Via" not in response.headers:
        pace.pause(seconds)
    raise discord.RateLimited(seconds)


def fail_on_rate_limits(client: discord.Client) -> None:
    """Have the requests that `Requests` makes through this client tried once. Its other requests still wait."""
    client.http.request = partial(client.http.request, middlewares=[_try_once])  # type: ignore[method-assign]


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
    """Each method raises `Refused` or `Failed`. Its caller has waited for `pace.turn`."""

    def __init__(self, services: Services, client: discord.AutoShardedClient, presenter: Presenter) -> None:
        super().__init__(services)
        self.client = client
        self.pace = Pace(client)
        self.is_connected: Callable[[], bool] = lambda: True
        """Whether all of this process's shards are connected to the gateway."""
        self._presenter = presenter

    async def make(self, request: Awaitable[T], what: str) -> T:
        """Make any request. `what` completes "Could not" in the log."""
        outside = _PACE.set(self.pace)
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
        finally:
            _PACE.reset(outside)

    async def _show(self, message: Message, screen: Screen, request: Callable[[Screen], Awaitable[T]]) -> T:
        what = f"write the {message.topic} message" + ("" if message.user_id else f" in channel {message.channel_id}")
        return await self.make(self._presenter.send(screen, request), what)

    async def post(self, message: Message, screen: Screen) -> int:
        """Returns the new message's ID. For a few minutes, a repeat with the same nonce returns the first one's."""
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
        """Whether Discord says that a message of the bot's is gone. Without a clear answer it counts as there."""
        # An edit that changes nothing needs no Read Message History permission, as a look at the message would.
        message = self.client.get_partial_messageable(channel_id).get_partial_message(message_id)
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

    def _by_token(self, method: str, token: str) -> Route:
        """discord.py offers these routes only on an `Interaction`, which is gone after a restart."""
        return Route(method, _ORIGINAL, webhook_id=self.client.application_id, webhook_token=token)

    async def edit(self, message: Message, screen: Screen, token: str | None) -> None:
        """Edit by an interaction's token, or else in the channel."""

        async def request(shown: Screen) -> object:
            if token is None:
                return await self._in_channel(message).edit(**message_of(shown, "attachments"))
            with handle_message_parameters(**message_of(shown, "attachments")) as body:
                content: dict[str, Any] = {"form": body.multipart} if body.files else {"json": body.payload}
                return await self.client.http.request(self._by_token("PATCH", token), files=body.files, **content)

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
        request = self.client.http.request(self._by_token("DELETE", token)) if token else None
        await self.make(request or self._in_channel(message).delete(), "delete a message")
