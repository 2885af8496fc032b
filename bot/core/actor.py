"""Who is asking, and where."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime

from bot.core.refusals import Reason, Refusal
from data.players import DEFAULTS, Preferences

Clock = Callable[[], datetime]


@dataclass(frozen=True, slots=True)
class Actor:
    user_id: int
    name: str
    channel_id: int
    server_id: int | None = None
    parent_id: int | None = None
    """The channel that a thread or a forum post belongs to."""
    manages_server: bool = False
    guest: bool = False
    """Whether the bot is here only through someone's own install, and so can write nothing unasked."""
    in_the_open: Callable[[], bool] = field(default=lambda: True, compare=False)
    """Whether the server's ordinary members can read the channel. Finding out can take a look at every channel."""
    preferences: Preferences = DEFAULTS
    asked_at: datetime | None = None
    """When the request arrived, which may be well before it is served."""

    @property
    def place_id(self) -> int:
        """A server is one place, whatever the channel; each DM is its own."""
        return self.server_id or self.channel_id

    def server(self) -> int:
        """The server's ID, for a request that is refused in a DM."""
        if self.server_id is None:
            raise Refusal(Reason.NEEDS_SERVER)
        return self.server_id

    def managed_server(self) -> int:
        """The server's ID, for what takes the Manage Server permission."""
        server_id = self.server()
        if not self.manages_server:
            raise Refusal(Reason.NOT_ADMIN)
        return server_id
