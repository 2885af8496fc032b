"""A player's data as one file, made a little at a time so that it holds up nobody and takes little memory."""

import asyncio
import json
import zlib
from collections.abc import AsyncIterator
from enum import auto
from typing import Any, NamedTuple

from bot.core.actor import Actor
from bot.core.refusals import BaseReason, Refusal
from bot.core.sealing import sealed_among
from bot.core.services import Service, Services
from bot.core.workers import Wait
from data import privacy


class ExportReason(BaseReason):
    EXPORT_UNDER_WAY = auto()
    EXPORT_TOO_LARGE = auto()


MAX_FILE_BYTES = 10 * 1024 * 1024
_GZIP = 16 + zlib.MAX_WBITS
_JSON = json.JSONEncoder(ensure_ascii=False)
_SECRETS = {"solutions", "token"}
"""These columns are never exported: a puzzle's answer, and a token that would let its holder write as the bot."""
_SECRETS_WHILE_SEALED = {"code", "deck", "coach_moves"}


class Export(NamedTuple):
    name: str
    data: bytes


class Exports(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._waiting: set[int] = set()
        self._turn = asyncio.Lock()

    async def export(self, actor: Actor, wait: Wait | None = None, limit: int = MAX_FILE_BYTES) -> Export:
        """Make a JSON file with every row about the player, by table. It is gzipped if it is over `limit` bytes."""
        if actor.user_id in self._waiting:
            raise Refusal(ExportReason.EXPORT_UNDER_WAY)
        self._waiting.add(actor.user_id)
        try:
            if wait:
                await wait()
            async with self._turn:
                return await self._file(actor.user_id, limit)
        finally:
            self._waiting.discard(actor.user_id)

    async def _file(self, user_id: int, limit: int) -> Export:
        packer, plain, packed = zlib.compressobj(wbits=_GZIP), bytearray(), bytearray()
        async for text in self._json(user_id):
            plain += text.encode()
            if packed or len(plain) > limit:
                packed += await asyncio.to_thread(packer.compress, plain)
                plain.clear()
            if len(packed) > limit:
                break
            # Other players' clicks get a turn after each page.
            await asyncio.sleep(0)
        if not packed:
            return Export("foursquare.json", bytes(plain))
        packed += packer.flush()
        if len(packed) > limit:
            raise Refusal(ExportReason.EXPORT_TOO_LARGE, megabytes=round(limit / 2**20))
        return Export("foursquare.json.gz", bytes(packed))

    async def _json(self, user_id: int) -> AsyncIterator[str]:
        """Yield the file's text in pieces, with one row on each line."""
        yield f'{{"user_id": "{user_id}", "exported_at": "{self.clock().isoformat()}"'
        current, comma = None, ""
        async for table, rows in privacy.pages(self.database.reports, user_id):
            if table != current:
                yield f'{"]" if current else ""},\n"{table}": ['
                current, comma = table, ""
            codes = {row.code for row in rows} if rows and "code" in rows[0]._fields else set()
            sealed = await sealed_among(self.services, self.database.reports, codes, self.clock()) if codes else set()
            if rows:
                yield comma + ",".join([_line(values, sealed) for values in privacy.readable(table, rows, user_id)])
                comma = ","
        yield "]}\n"


def _line(values: dict[str, Any], sealed: set[str]) -> str:
    left_out = _SECRETS
    if "code" in values:
        values["sealed"] = values["code"] in sealed
        left_out = _SECRETS | _SECRETS_WHILE_SEALED if values["sealed"] else _SECRETS
    for name in left_out:
        values.pop(name, None)
    return "\n " + _JSON.encode(values)
