"""Servers' members and their roles. Everyone is a member who has not left."""

from collections import defaultdict

from aiohttp import web

from tests.loopback import payloads
from tests.loopback.wire import answer, error

UNKNOWN_MEMBER = 10007


class Members:
    def __init__(self) -> None:
        self.left: set[int] = set()
        self.roles: defaultdict[tuple[int, int], set[int]] = defaultdict(set)
        """The IDs of a member's roles, by the server's ID and the member's."""
        self.looked_up: list[int] = []
        self.made: defaultdict[int, dict[int, str]] = defaultdict(dict)
        """The names of the roles that the bot has made, by the server's ID and the role's."""
        self.routes = [
            ("GET", "/guilds/{server}/roles", self._list),
            ("POST", "/guilds/{server}/roles", self._name),
            ("PATCH", "/guilds/{server}/roles/{role}", self._name),
            ("GET", "/guilds/{server}/members/{user}", self._member),
            ("PUT", "/guilds/{server}/members/{user}/roles/{role}", self._role),
            ("DELETE", "/guilds/{server}/members/{user}/roles/{role}", self._role),
        ]

    async def _list(self, request: web.Request) -> web.Response:
        roles = self.made[int(request.match_info["server"])]
        return answer([{"id": str(role_id), "name": name} for role_id, name in roles.items()])

    async def _name(self, request: web.Request) -> web.Response:
        """Makes a role, or renames one."""
        role_id, name = int(request.match_info.get("role") or payloads.snowflake()), (await request.json())["name"]
        self.made[int(request.match_info["server"])][role_id] = name
        return answer({"id": str(role_id), "name": name})

    async def _member(self, request: web.Request) -> web.Response:
        server_id, user_id = int(request.match_info["server"]), int(request.match_info["user"])
        self.looked_up.append(user_id)
        if user_id in self.left:
            return error(404, UNKNOWN_MEMBER)
        roles = [str(role) for role in self.roles[server_id, user_id]]
        return answer(payloads.member(payloads.user(user_id, f"user {user_id}")) | {"roles": roles})

    async def _role(self, request: web.Request) -> web.Response:
        server_id, user_id, role_id = (int(request.match_info[name]) for name in ("server", "user", "role"))
        if user_id in self.left:
            return error(404, UNKNOWN_MEMBER)
        roles = self.roles[server_id, user_id]
        (roles.add if request.method == "PUT" else roles.discard)(role_id)
        return web.Response(status=204)
