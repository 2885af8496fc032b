"""All that uses or replaces a private part of discord.py, each with its reason.

`tests/bot/chat/test_discord_internals.py` fails if the library changes one of them. The methods of `client.http` that
each call one route are used elsewhere too, since mypy checks those.
"""

import asyncio
from collections.abc import Awaitable, Callable
from copy import copy
from functools import partial
from http import HTTPStatus
from time import monotonic
from typing import Any

import aiohttp
import discord
from discord.http import HTTPClient, Route, handle_message_parameters

LONGEST_WAIT = 10.0
"""The seconds that a request waits for a rate limit. A longer wait raises `discord.RateLimited`."""
_SERVER_INSTALL, _USER_INSTALL = 0, 1
_ORIGINAL = "/webhooks/{webhook_id}/{webhook_token}/messages/@original"

Connect = Callable[[str, str | None], Awaitable[aiohttp.ClientWebSocketResponse]]
"""Opens a connection to the gateway, given its address and a proxy."""


def is_guest(interaction: discord.Interaction) -> bool:
    """Whether the bot is here only through someone's own install.

    discord.py's `is_user_integration` says so only when the one who clicks is the one who installed.
    """
    return _USER_INSTALL in interaction._integration_owners and _SERVER_INSTALL not in interaction._integration_owners


class ReadyView(discord.ui.LayoutView):
    """Components that are JSON already. discord.py would build an object for each, only to turn it into JSON again."""

    def __init__(self, components: list[dict[str, Any]], *, ordinary: bool) -> None:
        super().__init__(timeout=None)
        self._components, self._ordinary = components, ordinary
        # Otherwise discord.py keeps the view in memory, to await clicks.
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return self._components

    def has_components_v2(self) -> bool:
        return not self._ordinary


class _Bucket:
    """One of Discord's rate limits, in place of discord.py's class.

    That class holds back the answer that empties a bucket until the bucket resets, which can take days. If it is given
    a longest wait, it refuses every request whose bucket resets later than that, even with requests left.
    """

    def __init__(self) -> None:
        self.remaining = 0
        self._resets_at = 0.0
        self._queue = asyncio.Lock()
        self._first: asyncio.Task[Any] | None = None
        """The first request since the reset. The others wait for its answer, which says how many may follow."""

    async def __aenter__(self) -> None:
        give_up_at = monotonic() + LONGEST_WAIT
        try:
            async with asyncio.timeout(LONGEST_WAIT):
                await self._queue.acquire()
        except TimeoutError:
            raise discord.RateLimited(LONGEST_WAIT) from None
        try:
            wait = self._resets_at - monotonic()
            if wait > 0 and self.remaining > 0:
                self.remaining -= 1
                return
            if self._resets_at > give_up_at:
                raise discord.RateLimited(wait)
            await asyncio.sleep(wait)
            self._first = asyncio.current_task()
        finally:
            if self._first is None:
                self._queue.release()

    async def __aexit__(self, *_: object) -> None:
        if self._first is asyncio.current_task():
            self._first = None
            self._queue.release()

    def update(self, response: aiohttp.ClientResponse, **_: object) -> None:
        remaining = int(response.headers["X-RateLimit-Remaining"])
        self.remaining = remaining if self._first is asyncio.current_task() else min(remaining, self.remaining)
        self._resets_at = monotonic() + float(response.headers.get("X-RateLimit-Reset-After", 0))

    def is_inactive(self) -> bool:
        return not self._queue.locked() and monotonic() > self._resets_at


def take_over_rate_limits(client: discord.Client, pause_all: Callable[[float], None]) -> None:
    """Give the client our buckets, and have it repeat no request that changes anything.

    discord.py sleeps and tries again after a 429 or a server error. That hides whether a post may have arrived, and if
    its sleep through a global limit is cancelled, all later requests wait for ever. Here those answers raise at once.
    `pause_all` is given the seconds of a limit on the whole bot.
    """
    http: Any = client.http

    def bucket(key: str) -> Any:
        if key not in http._buckets:
            http._try_clear_expired_ratelimits()
        return http._buckets.setdefault(key, _Bucket())

    async def try_once(request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType) -> aiohttp.ClientResponse:
        only_reads, give_up_at = request.method == "GET", monotonic() + LONGEST_WAIT
        while (response := await send(request)).status == HTTPStatus.TOO_MANY_REQUESTS:
            async with response:
                limit = await response.json() if response.content_type == "application/json" else {}
            seconds = float(limit.get("retry_after") or response.headers.get("Retry-After", LONGEST_WAIT))
            # Only Discord's own answers have a Via header. Cloudflare's limit is on the whole bot.
            if limit.get("global") or "Via" not in response.headers:
                pause_all(seconds)
            if not only_reads or monotonic() + seconds > give_up_at:
                raise discord.RateLimited(seconds)
            await asyncio.sleep(seconds)
        if response.status >= HTTPStatus.INTERNAL_SERVER_ERROR and not only_reads:
            response.release()
            raise discord.DiscordServerError(response, None)
        return response

    http.get_ratelimit, http.request = bucket, partial(http.request, middlewares=[try_once])


async def edit_by_token(client: discord.Client, token: str, **message: Any) -> None:
    """Edit an interaction's answer. discord.py offers that only on an `Interaction`, which is gone after a restart."""
    route = Route("PATCH", _ORIGINAL, webhook_id=client.application_id, webhook_token=token)
    with handle_message_parameters(**message) as body:
        content: dict[str, Any] = {"form": body.multipart} if body.files else {"json": body.payload}
        await client.http.request(route, files=body.files, **content)


async def delete_by_token(client: discord.Client, token: str) -> None:
    await client.http.request(Route("DELETE", _ORIGINAL, webhook_id=client.application_id, webhook_token=token))


async def translated_commands(client: discord.Client) -> Any:
    """The application's commands as JSON. discord.py's own call leaves their translations out."""
    route = Route("GET", "/applications/{id}/commands", id=client.application_id)
    return await client.http.request(route, params={"with_localizations": "true"})


def use_api(client: discord.Client, url: str, proxy: str | None) -> None:
    """Send all requests to this address, which discord.py has no setting for. Answers to interactions follow too."""
    Route.BASE, client.http.proxy = url, proxy


def connect_through(
    client: discord.Client, connect: Callable[[str, Connect], Awaitable[aiohttp.ClientWebSocketResponse]]
) -> None:
    """Have `connect` open each connection to the gateway, whether first, resumed or new. discord.py has no such hook.

    It is given the address that discord.py wants, and the function that opens a connection.
    """

    async def open_socket(url: str, proxy: str | None) -> aiohttp.ClientWebSocketResponse:
        # The HTTP client is copied, since the gateway may need the proxy where the API does not.
        http = copy(client.http)
        http.proxy = proxy
        return await HTTPClient.ws_connect(http, url)

    client.http.ws_connect = lambda url: connect(url, open_socket)  # type: ignore[method-assign, assignment, misc]


def reconnect_without_pause(client: discord.AutoShardedClient, shard_id: int) -> None:
    """Take away the pause that discord.py makes after a shard has failed to connect, which grows to 1,024 s."""
    client.shards[shard_id]._parent._backoff.delay = lambda: 0.0  # type: ignore[method-assign, assignment]


def pretend_connected(client: discord.Client, user: Any, server: Any) -> Callable[[Any], discord.Interaction]:
    """Tell a client what the gateway would have, for a dry run. Returns what makes an interaction out of JSON."""
    state = client._connection
    state.user = discord.ClientUser(state=state, data=user)
    state._add_guild_from_data(server)
    return lambda data: discord.Interaction(data=data, state=state)
