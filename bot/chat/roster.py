"""A server's members and roles, as Discord has them now."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from bot.chat.outbox.requests import Failed, Refused, Requests
from bot.core.services import Services
from data.outbox import Urgency

_UNKNOWN_MEMBER, _UNKNOWN_ROLE, _UNKNOWN_USER = 10007, 10011, 10013

T = TypeVar("T")


class Roster:
    """Looks members up one by one, since the bot gets no member list. Answers are cached, so use one for each job."""

    def __init__(self, services: Services, server_id: int) -> None:
        self.server_id = server_id
        self._requests = services[Requests]
        self.http = self._requests.client.http
        self._roles: dict[int, set[int] | None] = {}
        self._silent = False

    async def ask(self, request: Callable[[], Awaitable[T]], what: str) -> T | None:
        """Make a request about a member or a role. Returns None if the member or the role is gone."""
        await self._requests.pace.turn(Urgency.POST)
        try:
            return await self._requests.make(request(), f"{what} in server {self.server_id}")
        except Refused as refusal:
            if refusal.code not in (_UNKNOWN_MEMBER, _UNKNOWN_ROLE, _UNKNOWN_USER):
                raise
        return None

    async def roles_of(self, user_id: int) -> set[int] | None:
        """The IDs of a member's roles, or None for someone who has left."""
        if user_id not in self._roles:
            member = await self.ask(lambda: self.http.get_member(self.server_id, user_id), "look up a member")
            self._roles[user_id] = set(map(int, member["roles"])) if member else None
        return self._roles[user_id]

    async def has(self, user_id: int) -> bool:
        """Whether someone is a member. Once a look-up has failed, everyone counts as a member, and no more are made."""
        try:
            return self._silent or await self.roles_of(user_id) is not None
        except (Refused, Failed):
            self._silent = True
            return True
