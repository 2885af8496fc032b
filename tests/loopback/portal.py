"""The application and its slash commands."""

from aiohttp import web

from tests.loopback import payloads
from tests.loopback.gateway import Gateway
from tests.loopback.payloads import Json
from tests.loopback.wire import answer, error


def _entry_points(commands: list[Json]) -> list[Json]:
    return [command for command in commands if command["type"] == 4]


def _as_returned(part: Json, localized: bool) -> Json:
    """Discord leaves defaults out, gives permissions as text, and sends translations only when asked."""
    returned = {
        field: [_as_returned(inner, localized) for inner in value] if field in ("options", "choices") else value
        for field, value in part.items()
        if value != [] and (field, value) != ("required", False) and (localized or "localizations" not in field)
    }
    if returned.get("default_member_permissions") is not None:
        returned["default_member_permissions"] = str(returned["default_member_permissions"])
    return ({"name_localizations": None, "description_localizations": None} if localized else {}) | returned


class Portal:
    def __init__(self, gateway: Gateway) -> None:
        self.gateway = gateway
        self.application = payloads.application()
        self.bot_user = dict(payloads.BOT_USER)
        self.edits: list[Json] = []
        """What was sent to change the application or its bot."""
        self.sessions_left = 1000
        self.sessions_reset_after_ms = 3_600_000
        self.commands: list[Json] = []
        self.command_syncs = 0
        self.routes = [
            ("*", "/applications/{id}/commands", self._commands),
            ("GET", "/users/@me", self._user),
            ("PATCH", "/users/@me", self._edit_user),
            ("GET", "/applications/@me", self._application),
            ("PATCH", "/applications/@me", self._edit_application),
            ("GET", "/oauth2/applications/@me", self._application),
            ("GET", "/gateway/bot", self._gateway),
        ]

    async def _commands(self, request: web.Request) -> web.Response:
        if request.method == "PUT":
            sent = await request.json()
            offered = {str(kind) for command in sent for kind in command["integration_types"]}
            if not offered <= self.application["integration_types_config"].keys():
                return error(400, 50035)
            if _entry_points(self.commands) and not _entry_points(sent):
                return error(400, 50240)
            known = {"application_id": str(payloads.APPLICATION_ID), "version": "1"}
            self.commands = [command | known | {"id": str(payloads.snowflake())} for command in sent]
            self.command_syncs += 1
        localized = request.method == "PUT" or request.query.get("with_localizations") == "true"
        return answer([_as_returned(command, localized) for command in self.commands])

    async def _user(self, _: web.Request) -> web.Response:
        return answer(self.bot_user)

    async def _edit_user(self, request: web.Request) -> web.Response:
        self.edits.append(await request.json())
        self.bot_user |= self.edits[-1] | {"avatar": "hash"}
        return answer(self.bot_user)

    async def _edit_application(self, request: web.Request) -> web.Response:
        self.edits.append(await request.json())
        self.application |= self.edits[-1] | ({"icon": "hash"} if "icon" in self.edits[-1] else {})
        return answer(self.application)

    async def _application(self, _: web.Request) -> web.Response:
        return answer(self.application)

    async def _gateway(self, _: web.Request) -> web.Response:
        limit = {"total": 1000, "remaining": self.sessions_left, "reset_after": self.sessions_reset_after_ms}
        return answer({"url": self.gateway.url, "shards": 1, "session_start_limit": limit | {"max_concurrency": 1}})
