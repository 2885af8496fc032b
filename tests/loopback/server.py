"""The REST routes that the bot uses, and the faults that can be laid on them."""

import asyncio
import re
import time
from collections import OrderedDict
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Self

from aiohttp import web

from tests.loopback import payloads
from tests.loopback.direct import DirectMessages
from tests.loopback.emoji import Emoji
from tests.loopback.exchanges import Exchange, Message
from tests.loopback.gateway import Gateway
from tests.loopback.limits import Limits
from tests.loopback.members import Members
from tests.loopback.payloads import Json, Place
from tests.loopback.portal import Portal
from tests.loopback.wire import answer, body_of, error, raised

TOKEN = "loopback.bot-token.only-this-server-accepts-it"
CALLBACK = r"POST /interactions/"
EDIT = r"PATCH /webhooks/"
POST = r"POST /channels/"
HANG_UP = -1
"""As a fault's status: close the connection with no answer."""
_API = "/api/v10"
NONCE_SECONDS = 120
"""The least that Discord's "a few minutes" can mean."""
_REMEMBERED_EXCHANGES = 5_000


@dataclass
class Fault:
    """What happens to the next requests whose method and path match `route`."""

    route: str
    status: int | None = None
    """The error to answer with. With None the request hangs until `release` is set, and then goes through."""
    code: int = 0
    times: float = 1
    carried_out: bool = False
    """Whether the request takes effect first, so that only the answer to it is lost."""
    hits: int = 0
    release: asyncio.Event = field(default_factory=asyncio.Event)


class Discord:
    def __init__(self, *, deadline: float | None = None, delay: float = 0) -> None:
        """With a `deadline`, later answers are refused. Tests leave it out, so that a busy machine fails none."""
        self.delay = delay
        """The seconds that each request takes, half on its way here and half on its way back."""
        self.limits = Limits()
        self.uploads_limited = False
        self.under_way = self.most_under_way = 0
        """How many requests are being answered now, and the most that ever were."""
        self.gateway = Gateway(TOKEN)
        self.portal, self.emoji = Portal(self.gateway), Emoji()
        self.members, self.direct = Members(), DirectMessages()
        self.messages: OrderedDict[int, Message] = OrderedDict()
        """The latest public messages as they are now, by ID."""
        self.deleted: set[int] = set()
        self.edits: list[tuple[float, Message]] = []
        """The edits that the bot made unasked, each with its `time.perf_counter()`."""
        self.posts: list[Message] = []
        self._nonces: dict[str, tuple[Message, float]] = {}
        self.faults: list[Fault] = []
        self.late_pictures = "edit"
        """The one route that takes a picture after the first answer: this, or `follow-up`."""
        self.api_url = ""
        self._deadline = deadline
        self._exchanges: OrderedDict[str, Exchange] = OrderedDict()

    async def __aenter__(self) -> Self:
        app = web.Application(middlewares=[self._travel, self._guard], client_max_size=10 * 2**20)
        app.router.add_get("/gateway", self.gateway.serve)
        for method, path, handler in (
            ("POST", "/interactions/{id}/{token}/callback", self._callback),
            ("POST", "/webhooks/{id}/{token}", self._follow_up),
            ("*", "/webhooks/{id}/{token}/messages/{message}", self._own_message),
            ("GET", "/channels/{channel}", self._channel),
            ("POST", "/channels/{channel}/messages", self._post),
            ("PATCH", "/channels/{channel}/messages/{message}", self._edit_post),
            ("DELETE", "/channels/{channel}/messages/{message}", self._delete_post),
            *(route for part in (self.portal, self.emoji, self.members, self.direct) for route in part.routes),
        ):
            app.router.add_route(method, _API + path, handler)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=4096).start()
        address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        self.api_url, self.gateway.url = f"http://{address}{_API}", f"ws://{address}/gateway"
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._runner.cleanup()

    @property
    def settings(self) -> dict[str, str]:
        """The environment that points a bot here."""
        return {"DISCORD_TOKEN": TOKEN, "FOURSQUARE_API_URL": self.api_url, "FOURSQUARE_GATEWAY_URL": self.gateway.url}

    def fail(self, route: str, status: int | None = None, **details: Any) -> Fault:
        self.faults.append(Fault(route, status, **details))
        return self.faults[-1]

    async def interact(self, place: Place, fields: Json, source: Message | None = None) -> Exchange:
        exchange = Exchange(place.channel_id, source)
        self._exchanges[exchange.token] = exchange
        if len(self._exchanges) > _REMEMBERED_EXCHANGES:
            self._exchanges.popitem(last=False)
        interaction = {
            "id": str(exchange.id),
            "token": exchange.token,
            "application_id": str(payloads.APPLICATION_ID),
            "version": 1,
            "entitlements": [],
            "attachment_size_limit": 10 * 2**20,
            **({"message": source.payload()} if source else {}),
        }
        await self.gateway.dispatch(place, "INTERACTION_CREATE", interaction | fields)
        return exchange

    @web.middleware
    async def _travel(self, request: web.Request, handler: Any) -> web.StreamResponse:
        """The delay and the rate limits."""
        if request.path == "/gateway":
            return await handler(request)
        self.under_way += 1
        self.most_under_way = max(self.most_under_way, self.under_way)
        try:
            await asyncio.sleep(self.delay / 2)
            headers, refusal = self.limits.count(request, f"{request.method} {request.path.removeprefix(_API)}")
            response = await handler(request) if refusal is None else refusal
            response.headers.update(headers)
            await asyncio.sleep(self.delay / 2)
            return response
        finally:
            self.under_way -= 1

    @web.middleware
    async def _guard(self, request: web.Request, handler: Any) -> web.StreamResponse:
        if request.path == "/gateway":
            return await handler(request)
        if "token" in request.match_info:
            if request.match_info["token"] not in self._exchanges:
                return error(401, 50027)
        elif request.match_info.http_exception is None and request.headers.get("Authorization") != f"Bot {TOKEN}":
            return error(401)
        # A killed bot leaves requests half sent.
        with suppress(ConnectionError):
            await request.read()
            route = f"{request.method} {request.path.removeprefix(_API)}"
            fault = next((f for f in self.faults if f.hits < f.times and re.match(f.route, route)), None)
            return await (self._suffer(fault, request, handler) if fault else handler(request))
        return error(400)

    async def _suffer(self, fault: Fault, request: web.Request, handler: Any) -> web.StreamResponse:
        response = await handler(request) if fault.carried_out else None
        fault.hits += 1
        if fault.status == HANG_UP:
            request.transport.abort()
            raise ConnectionError
        if fault.status:
            return error(fault.status, fault.code)
        await fault.release.wait()
        return response if fault.carried_out else await handler(request)

    async def _callback(self, request: web.Request) -> web.Response:
        exchange = self._exchanges[request.match_info["token"]]
        body, files = await self._message_in(request)
        if exchange.callback_type is not None:
            return error(400, 40060)
        if self._deadline and time.perf_counter() - exchange.sent_at > self._deadline:
            return error(404, 10062)
        kind, data = body["type"], body.get("data") or {}
        exchange.acknowledge(kind)
        if kind in (4, 5):
            exchange.original = Message(payloads.snowflake(), exchange.channel_id, data, files)
        elif kind == 7:
            exchange.original = exchange.original.edited(data, files)
        elif kind == 8:
            exchange.choices = data["choices"]
        interaction: Json = {"id": str(exchange.id), "type": 2}
        resource: Json = {"type": kind}
        if kind in (4, 7):
            exchange.show(self._keep(exchange.original))
            interaction["response_message_id"] = str(exchange.original.id)
            resource["message"] = exchange.original.payload()
        if request.query.get("with_response") not in ("1", "true"):
            return web.Response(status=204)
        return answer({"interaction": interaction, "resource": resource})

    async def _follow_up(self, request: web.Request) -> web.Response:
        exchange = self._exchanges[request.match_info["token"]]
        if exchange.callback_type is None:
            return error(404, 10015)
        body, files = await self._message_in(request)
        if files and body.get("flags", 0) & 1 << 15 and self.late_pictures == "edit":
            return error(400, 50035)
        if exchange.callback_type == 5 and not exchange.replies:
            # The first follow-up takes the place of "thinking", and keeps its privacy.
            message = exchange.original = exchange.original.edited(body, files)
        else:
            message = Message(payloads.snowflake(), exchange.channel_id, body, files)
        exchange.show(self._keep(message))
        return answer(message.payload())

    async def _own_message(self, request: web.Request) -> web.Response:
        exchange = self._exchanges[request.match_info["token"]]
        if exchange.callback_type is None:
            return error(404, 10015)
        wanted = request.match_info["message"]
        message = next((sent for sent in reversed(exchange.replies) if str(sent.id) == wanted), exchange.original)
        if message.id in self.deleted:
            return error(404, 10008)
        if request.method == "DELETE":
            self.delete(message.id)
            return web.Response(status=204)
        if request.method == "PATCH":
            body, files = await self._message_in(request)
            if files and self.late_pictures == "follow-up":
                return error(400, 50035)
            message = message.edited(body, files)
            exchange.show(self._keep(message))
            if message.id == exchange.original.id:
                exchange.original = message
        return answer(message.payload())

    async def _channel(self, request: web.Request) -> web.Response:
        channel_id = int(request.match_info["channel"])
        said = [each.id for each in (*self.posts, *self.messages.values()) if each.channel_id == channel_id]
        return answer({"id": str(channel_id), "type": 0, "last_message_id": str(max(said)) if said else None})

    async def _post(self, request: web.Request) -> web.Response:
        message = Message(payloads.snowflake(), int(request.match_info["channel"]), *await self._message_in(request))
        if message.body.get("enforce_nonce"):
            first, at = self._nonces.get(message.body["nonce"], (message, -NONCE_SECONDS))
            if time.monotonic() - at < NONCE_SECONDS:
                return answer(first.payload())
            self._nonces[message.body["nonce"]] = message, time.monotonic()
        self.posts.append(message)
        return answer(self._keep(message).payload())

    async def _edit_post(self, request: web.Request) -> web.Response:
        ids = int(request.match_info["message"]), int(request.match_info["channel"])
        if ids[0] in self.deleted:
            return error(404, 10008)
        message = self.messages.get(ids[0], Message(*ids, {})).edited(*await self._message_in(request))
        self.edits.append((time.perf_counter(), self._keep(message)))
        return answer(message.payload())

    async def _delete_post(self, request: web.Request) -> web.Response:
        self.delete(int(request.match_info["message"]))
        return web.Response(status=204)

    async def _message_in(self, request: web.Request) -> tuple[Json, dict[str, bytes]]:
        body, files = await body_of(request)
        if files and self.uploads_limited:
            raise raised(web.HTTPForbidden, 400001)
        self.emoji.check(body.get("data") or body)
        return body, files

    def delete(self, message_id: int) -> None:
        self.deleted.add(message_id)
        self.messages.pop(message_id, None)

    def _keep(self, message: Message) -> Message:
        if not message.private:
            self.messages[message.id] = message
            if len(self.messages) > _REMEMBERED_EXCHANGES:
                self.messages.popitem(last=False)
        return message
