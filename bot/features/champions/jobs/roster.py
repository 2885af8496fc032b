"""A server's members and roles, as Discord has them now."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from bot.chat.outbox.requests import Failed, Refused, Requests
from bot.chat.permissions import moderates
from bot.core.services import Services
from data.champions import Holder
from data.outbox import Urgency
from data.servers import RoleFault

_UNKNOWN_MEMBER, _UNKNOWN_ROLE, _UNKNOWN_USER = 10007, 10011, 10013
_REASON = "Foursquare’s champion of the month"

T = TypeVar("T")


class Roster:
    """Members are asked for one at a time and by ID, since the server may be on another process's shard."""

    def __init__(self, services: Services, server_id: int) -> None:
        self.server_id = server_id
        self._requests = services[Requests]
        self._client = self._requests.client
        self._roles: dict[int, set[int] | None] = {}
        self._silent = False

    async def _ask(self, request: Callable[[], Awaitable[T]], what: str) -> T | None:
        """None if the member or the role is gone."""
        await self._requests.pace.turn(Urgency.POST)
        try:
            return await self._requests.make(request(), f"{what} in server {self.server_id}")
        except Refused as refusal:
            if refusal.code not in (_UNKNOWN_MEMBER, _UNKNOWN_ROLE, _UNKNOWN_USER):
                raise
        return None

    async def roles_of(self, user_id: int) -> set[int] | None:
        """None for someone who has left."""
        if user_id not in self._roles:
            member = await self._ask(lambda: self._client.http.get_member(self.server_id, user_id), "look up a member")
            self._roles[user_id] = set(map(int, member["roles"])) if member else None
        return self._roles[user_id]

    async def has(self, user_id: int) -> bool:
        """Only Discord's word that someone has left costs them a title. After one failure, everyone counts as here."""
        try:
            return self._silent or await self.roles_of(user_id) is not None
        except (Refused, Failed):
            self._silent = True
            return True

    async def unfit(self, role_id: int) -> RoleFault | None:
        """Why a role must not be handed out. A server that this process has not heard of is fetched."""
        guild = self._client.get_guild(self.server_id)
        channels = guild.channels if guild else []
        if guild is None or guild.unavailable:
            guild = await self._ask(
                lambda: self._client.fetch_guild(self.server_id, with_counts=False), "look up roles"
            )
            channels = (await self._ask(guild.fetch_channels, "look up channels") or []) if guild else []
        if guild is None or (role := guild.get_role(role_id)) is None:
            return RoleFault.GONE
        return RoleFault.POWERFUL if moderates(role, channels) else None

    async def set_role(self, holder: Holder, *, held: bool) -> None:
        change = self._client.http.add_role if held else self._client.http.remove_role
        await self._ask(lambda: change(self.server_id, holder.user_id, holder.role_id, reason=_REASON), "change a role")
