"""The gateway: sessions per shard, with RESUME and the ways in which Discord ends a connection."""

import asyncio
import json
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from tests.loopback import payloads
from tests.loopback.payloads import Json, Place

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 7, 9, 10, 11


@dataclass
class Session:
    socket: web.WebSocketResponse
    transport: asyncio.BaseTransport
    id: str = field(default_factory=lambda: f"session-{payloads.snowflake()}")
    sequence: int = 0
    recent: deque[tuple[int, str]] = field(default_factory=lambda: deque(maxlen=200))

    async def dispatch(self, event: str, data: Json) -> None:
        self.sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.recent.append((self.sequence, frame))
        # What a dropped connection misses is sent when it resumes.
        with suppress(ConnectionError):
            await self.socket.send_str(frame)


class Gateway:
    def __init__(self, token: str) -> None:
        self.url = ""
        self.servers: list[Place] = [Place.server(0), Place.server(1)]
        self.server_size = {"channels": 1, "roles": 1}
        self.shard_count = 1
        self.sessions: dict[int, Session] = {}
        """Each shard's newest session."""
        self._identified: list[tuple[int, Session]] = []
        self.connected_at: list[float] = []
        self.identifies = 0
        self.resumes = 0
        self.close_with: int | None = None
        """While set, every IDENTIFY and RESUME is answered by closing with this code."""
        self.down = False
        """While set, no connection is accepted."""
        self.refused = 0
        self._token = token

    def connected(self, shard: int = 0) -> bool:
        return shard in self.sessions and not self.sessions[shard].socket.closed

    async def dispatch(self, place: Place, event: str, data: Json) -> None:
        """Send an event to each copy of the bot that is connected for the shard, and keep it for the newest."""
        shard = place.shard(self.shard_count)
        for its_shard, session in self._identified:
            if session is self.sessions.get(shard) or (its_shard == shard and not session.socket.closed):
                await session.dispatch(event, data)

    async def ask_to_reconnect(self, shard: int = 0) -> None:
        await self.sessions[shard].socket.send_json({"op": RECONNECT, "d": None})

    async def invalidate(self, shard: int = 0) -> None:
        await self.sessions.pop(shard).socket.send_json({"op": INVALID_SESSION, "d": False})

    def drop(self, shard: int = 0) -> None:
        """Cut the connection with no closing handshake, as a failing network does."""
        self.sessions[shard].transport.abort()

    async def serve(self, request: web.Request) -> web.StreamResponse:
        if self.down:
            self.refused += 1
            return web.Response(status=503)
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        self.connected_at.append(time.monotonic())
        with suppress(ConnectionError):
            await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._receive(socket, request.transport, frame.json())
        return socket

    async def _receive(self, socket: web.WebSocketResponse, transport: asyncio.BaseTransport, frame: Json) -> None:
        op, data = frame["op"], frame["d"]
        if op == HEARTBEAT:
            await socket.send_json({"op": HEARTBEAT_ACK})
        elif op in (IDENTIFY, RESUME):
            self.identifies += op == IDENTIFY
            if code := self.close_with or (4004 if data["token"] != self._token else None):
                await socket.close(code=code)
            elif op == IDENTIFY:
                await self._identify(Session(socket, transport), data)
            else:
                await self._resume(socket, transport, data)

    async def _identify(self, session: Session, data: Json) -> None:
        shard, self.shard_count = data.get("shard", (0, 1))
        servers = [place for place in self.servers if place.shard(self.shard_count) == shard]
        ready = {
            "v": 10,
            "user": payloads.BOT_USER,
            "guilds": [{"id": str(place.server_id), "unavailable": True} for place in servers],
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": [shard, self.shard_count],
            "application": {"id": str(payloads.APPLICATION_ID), "flags": 0},
        }
        await session.dispatch("READY", ready)
        for place in servers:
            await session.dispatch("GUILD_CREATE", payloads.server(place, **self.server_size))
        self.sessions[shard] = session
        self._identified.append((shard, session))

    async def _resume(self, socket: web.WebSocketResponse, transport: asyncio.BaseTransport, data: Json) -> None:
        session = next((session for session in self.sessions.values() if session.id == data["session_id"]), None)
        if session is None:
            await socket.send_json({"op": INVALID_SESSION, "d": False})
            return
        session.socket, session.transport = socket, transport
        for frame in [frame for sequence, frame in session.recent if sequence > data["seq"]]:
            await socket.send_str(frame)
        await session.dispatch("RESUMED", {})
        self.resumes += 1
