"""Makes SimCord's page behave like Discord. The page is built for tests, so it changes only when its viewer acts.

The browser talks to a relay, which passes each request on to SimCord and adds `page.js` to the page's script.
"""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import UTC, datetime
from importlib.resources import files
from itertools import count
from typing import Any, TypeVar
from zlib import crc32

import discord
import simcord
from aiohttp import ClientSession, web
from simcord.preview import Preview
from yarl import URL

from bot.chat.card_buttons import CardButtons
from bot.chat.screens.parts import Screen
from bot.hosting.client import FoursquareBot
from render.emoji import FACES, emoji_png

T = TypeVar("T")

_ADDITIONS = {
    "/app.js": files("bot.demo").joinpath("page.js").read_bytes(),
    # At the page's own 600 px, a board and its buttons do not fit a laptop's screen.
    "/preview.css": b".component-gallery { max-width: 340px }",
}


class Numbering(CardButtons):
    """Chooses the numbers by which the page names buttons and menus. SimCord would number them by their position.

    A button's number follows from its custom ID, so a tap that crosses an edit cannot press another button. A menu
    gets a new number whenever it is sent, because the page remembers a menu's choice and ignores a repeat.
    """

    # All these numbers lie above those of a message's other components, which count from 1.
    _menus = count(1000)

    def _numbered(self, part: Any) -> Any:
        if not isinstance(part, dict):
            return part
        if "accessory" in part:
            return part | {"accessory": self._numbered(part["accessory"])}
        if "components" in part:
            return part | {"components": [*map(self._numbered, part["components"])]}
        if "custom_id" not in part:
            return part
        is_button = part["type"] == discord.ComponentType.button.value
        return part | {"id": 2**30 + crc32(part["custom_id"].encode()) % 2**30 if is_button else next(self._menus)}

    async def send(self, screen: Screen, request: Callable[[Screen], Awaitable[T]]) -> T:
        return await super().send(
            screen, lambda shown: request(replace(shown, parts=[*map(self._numbered, shown.parts)]))
        )


async def emoji_pictures(bot: FoursquareBot) -> dict[str, tuple[str, bytes]]:
    """Upload the cards' emoji, and return their images by the addresses that the page expects. SimCord drops them."""
    await bot.emoji_sync.sync()
    emoji = bot.card_buttons.emoji or {}
    pictures = {f"{emoji[face]['id']}.png": emoji_png(face) for face in FACES}
    return {f"https://cdn.simcord.invalid/emojis/{name}": (name, png) for name, png in pictures.items()}


async def catch_up(env: simcord.Env) -> None:
    """Move SimCord's clock, which otherwise stands still, to the real time."""
    await env.advance_time(max(0.0, (datetime.now(UTC) - env.now()).total_seconds()))


class _Relay:
    def __init__(self, env: simcord.Env, preview: Preview, session: ClientSession) -> None:
        self._env, self._preview, self._session = env, preview, session
        self._simcord = URL(preview.url).origin()
        self._requests_shown = len(env.http_requests)
        # SimCord refuses an operation that overlaps another.
        self._one_at_a_time = asyncio.Lock()
        # SimCord checks pictures in turn, and gives up on one that has waited 30 s. A slow machine would lose cards.
        self._one_picture = asyncio.Lock()

    async def handle(self, request: web.BaseRequest) -> web.Response:
        body = await request.read()
        if request.path.startswith("/api/assets/"):
            async with self._one_picture:
                return await self._pass_on(request, body)
        if request.path not in ("/api/state", "/api/action"):
            return await self._pass_on(request, body)
        async with self._one_at_a_time:
            if request.path == "/api/action":
                return await self._act(request, body)
            # The page asks twice a second, so this is where it learns what a timer has posted or edited.
            if any(made.method != "GET" for made in self._env.http_requests[self._requests_shown :]):
                self._requests_shown = len(self._env.http_requests)
                await catch_up(self._env)
                await self._preview.refresh()
            return await self._pass_on(request, body)

    async def _act(self, request: web.BaseRequest, body: bytes) -> web.Response:
        """Carry out what the player did. SimCord refuses an action that crossed a refresh, so that is sent again."""
        await catch_up(self._env)
        response = await self._pass_on(request, body)
        if response.status == web.HTTPOk.status_code and request.content_type == "application/json":
            action, receipt = json.loads(body), json.loads(response.text or "")
            if receipt["rejected"]:
                again = action | {"published_revision": receipt["revision"]}
                response = await self._pass_on(request, json.dumps(again).encode())
        self._requests_shown = len(self._env.http_requests)
        return response

    async def _pass_on(self, request: web.BaseRequest, body: bytes) -> web.Response:
        headers = {name: value for name, value in request.headers.items() if name.lower() != "content-length"}
        # Only the port is changed, so SimCord still refuses a request from any other site.
        for name in headers.keys() & {"Host", "Origin"}:
            headers[name] = str(headers[name]).replace(f":{request.url.port}", f":{self._simcord.port}")
        address = self._simcord.with_path(request.path).with_query(request.query)
        async with self._session.request(request.method, address, headers=headers, data=body) as answer:
            kept = {name: value for name, value in answer.headers.items() if name.lower() != "content-length"}
            content = await answer.read() + _ADDITIONS.get(request.path, b"")
            return web.Response(status=answer.status, headers=kept, body=content)


@asynccontextmanager
async def relay(env: simcord.Env, preview: Preview, port: int | None) -> AsyncIterator[str]:
    """Serve the page on 127.0.0.1, and give its address. The address ends in the secret that SimCord asks for."""
    async with ClientSession() as session:
        runner = web.ServerRunner(web.Server(_Relay(env, preview, session).handle), shutdown_timeout=1)
        await runner.setup()
        try:
            await web.TCPSite(runner, "127.0.0.1", port or 0).start()
            yield str(URL(preview.url).with_port(runner.addresses[0][1]))
        finally:
            await runner.cleanup()
