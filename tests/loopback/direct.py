"""Opening DMs. A message to one goes by the route for any channel."""

from aiohttp import web

from tests.loopback import payloads
from tests.loopback.wire import answer, body_of


class DirectMessages:
    def __init__(self) -> None:
        self.channels: dict[int, int] = {}
        """Each DM's channel, by the user's ID."""
        self.routes = [("POST", "/users/@me/channels", self._open)]

    async def _open(self, request: web.Request) -> web.Response:
        body, _ = await body_of(request)
        user_id = int(body["recipient_id"])
        channel_id = self.channels.setdefault(user_id, payloads.snowflake())
        return answer({"id": str(channel_id), "type": 1, "recipients": [payloads.user(user_id, f"user {user_id}")]})
