"""Servers' members and their roles. Everyone is a member who has not left."""

from collections import defaultdict

from aiohttp import web

from tests.loopback import payloads
from tests.loopback.payloads import Place
from tests.loopback.wire import answer, error

UNKNOWN_MEMBER = 10007


def _place(request: web.Request) -> Place:
    server_id = int(request.match_info["server"])
    return Place(server_id + 1, server_id)


class Members:
    def __init__(self) -> None:
        self.left: set[int] = set()
        self.roles: defaultdict[tuple[int, int], set[int]] = defaultdict(set)
        """The IDs of a member's roles, by the server's ID and the member's."""
        self.looked_up: list[int] = []
        self.overwrites: dict[int, int] = {}
        """The permissions that a role is given in a fetched channel, by the role's ID."""
        self.routes = [
            ("GET", "/guilds/{server}", self._server),
            ("GET", "/guilds/{server}/channels", self._channels),
            ("GET", "/guilds/{server}/members/{user}", self._member),
            ("PUT", "/guilds/{server}/members/{user}/roles/{role}", self._role),
            ("DELETE", "/guilds/{server}/members/{user}/roles/{role}", self._role),
        ]

    async def _server(self, request: web.Request) -> web.Response:
        """With one role besides everyone's. Only the gateway sends channels and members along."""
        whole = payloads.server(_place(request), roles=2)
        return answer({name: value for name, value in whole.items() if name not in ("channels", "members")})

    async def _channels(self, request: web.Request) -> web.Response:
        given = [
            {"id": str(role), "type": 0, "allow": str(bits), "deny": "0"} for role, bits in self.overwrites.items()
        ]
        return answer([_place(request).channel() | {"permission_overwrites": given}])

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
