"""Requests and answers as they go over the wire."""

import json
import re
from typing import Any

from aiohttp import web

from tests.loopback.payloads import Json


def answer(body: Any, status: int = 200) -> web.Response:
    # discord.py reads JSON only under exactly this type, and takes a 429 without Via for a Cloudflare ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 loopback"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


def error(status: int, code: int = 0) -> web.Response:
    limit = {"retry_after": 0.2, "global": False} if status == 429 else {}
    return answer({"message": f"Error {code or status}", "code": code, **limit}, status)


def raised(kind: type[web.HTTPError], code: int) -> web.HTTPError:
    """An error to raise from inside a handler."""
    wanted = error(kind.status_code, code)
    refusal = kind(text=wanted.text)
    refusal.headers.update(wanted.headers)
    return refusal


async def body_of(request: web.Request) -> tuple[Json, dict[str, bytes]]:
    raw = await request.read()
    if request.content_type != "multipart/form-data":
        return json.loads(raw), {}
    # aiohttp's own reader costs more than the bot's whole click, which would make this server the bottleneck.
    boundary = b"--" + request.headers["Content-Type"].partition("boundary=")[2].strip('"').encode()
    body, files = {}, {}
    for part in raw.split(boundary)[1:-1]:
        headers, _, content = part.partition(b"\r\n\r\n")
        if name := re.search(rb'filename="([^"]*)"', headers):
            files[name[1].decode()] = content[:-2]
        else:
            body = json.loads(content)
    return body, files
