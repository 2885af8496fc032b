"""The application's own emoji."""

import base64
import re

from aiohttp import web

from bot.hosting.emoji_sync import emoji_name
from render.emoji import FACES
from tests.bot.reading import walk
from tests.loopback import payloads
from tests.loopback.payloads import Json
from tests.loopback.wire import answer, error, raised

UPLOAD = r"POST /applications/\d+/emojis"
LIST_EMOJI = r"GET /applications/\d+/emojis"


class Emoji:
    """Starts as an application where the bot has run before. Clear `stored` for a new one."""

    def __init__(self) -> None:
        self.stored: dict[str, Json] = {}
        """By ID."""
        self.uploads: list[tuple[str, bytes]] = []
        self.refused = 0
        """How many messages were refused for an emoji that is not there."""
        self.routes = [
            ("GET", "/applications/{id}/emojis", self._list),
            ("POST", "/applications/{id}/emojis", self._create),
            ("DELETE", "/applications/{id}/emojis/{emoji}", self._delete),
        ]
        for face in FACES:
            self.add(emoji_name(face))

    @property
    def names(self) -> set[str]:
        return {emoji["name"] for emoji in self.stored.values()}

    def add(self, name: str, user: Json = payloads.BOT_USER) -> Json:
        emoji = {"id": str(payloads.snowflake()), "name": name, "roles": [], "user": user, "animated": False}
        self.stored[emoji["id"]] = emoji
        return emoji

    def check(self, message: Json) -> None:
        """Refuse a message with an emoji that does not exist, as Discord does."""
        used = {part["emoji"].get("id") for part in walk(message.get("components") or []) if "emoji" in part}
        if not all(emoji_id is None or emoji_id in self.stored for emoji_id in used):
            self.refused += 1
            raise raised(web.HTTPBadRequest, 50035)

    async def _list(self, _: web.Request) -> web.Response:
        return answer({"items": list(self.stored.values())})

    async def _create(self, request: web.Request) -> web.Response:
        body = await request.json()
        name, image = body["name"], base64.b64decode(body["image"].removeprefix("data:image/png;base64,"))
        self.uploads.append((name, image))
        if name in self.names or not re.fullmatch(r"\w{2,32}", name, re.ASCII) or len(image) > 256 * 1024:
            return error(400, 50035)
        return answer(self.add(name), 201)

    async def _delete(self, request: web.Request) -> web.Response:
        return web.Response(status=204) if self.stored.pop(request.match_info["emoji"], None) else error(404, 10014)
