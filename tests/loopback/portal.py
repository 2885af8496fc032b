"""The application and its slash commands."""

from aiohttp import web

from tests.loopback import payloads
from tests.loopback.gateway import Gateway
from tests.loopback.payloads import Json
from tests.loopback.wire import answer, error


class Portal:
    def __init__(self, gateway: Gateway) -> None:
        self.gateway = gateway
        self.application = payloads.application()
        self.sessions_left = 1000
        self.sessions_reset_after_ms = 3_600_000
        self.commands: list[Json] = []
        self.command_syncs = 0
        self.routes = [
            ("*", "/applications/{id}/commands", self._commands),
            ("GET", "/users/@me", self._user),
            ("GET", "/oauth2/applications/@me", self._application),
            ("GET", "/gateway/bot", self._gateway),
        ]

    async def _commands(self, request: web.Request) -> web.Response:
        if request.method == "PUT":
            offered = {str(kind) for command in await request.json() for kind in command["integration_types"]}
            if not offered <= self.application["integration_types_config"].keys():
                return error(400, 50035)
            known = {"application_id": str(payloads.APPLICATION_ID), "version": "1"}
            self.commands = [command | known | {"id": str(payloads.snowflake())} for command in await request.json()]
            self.command_syncs += 1
        return answer(self.commands)

    async def _user(self, _: web.Request) -> web.Response:
        return answer(payloads.BOT_USER)

    async def _application(self, _: web.Request) -> web.Response:
        return answer(self.application)

    async def _gateway(self, _: web.Request) -> web.Response:
        limit = {"total": 1000, "remaining": self.sessions_left, "reset_after": self.sessions_reset_after_ms}
        return answer({"url": self.gateway.url, "shards": 1, "session_start_limit": limit | {"max_concurrency": 1}})
