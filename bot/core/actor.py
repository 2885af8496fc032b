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
    language: str = "en"
    """The language for what the actor starts in public: a Community server's, or else the actor's own."""
    may_write: bool = True
    """Whether Discord lets the actor send messages in this channel."""
    in_group: bool = False
    """Whether the channel is a group DM, or a DM between two people. The bot's own DM is not."""
    venue_name: str | None = None
    """The name of the server or the group, if Discord gave one."""

    @property
    def venue_id(self) -> int:
        """The ID of the actor's venue. That is the server's ID, or outside a server the ID of the DM."""
        return self.server_id or self.channel_id

    @property
    def rankings_id(self) -> int | None:
        """The ID under which the server or the group has its rankings. The bot's own DM has none."""
        return self.channel_id if self.in_group else self.server_id

    def may_write_in(self, channel_id: int) -> bool:
        """Whether the actor is known to be allowed to write in a channel. Only a request from there shows that."""
        return self.may_write and self.channel_id == channel_id

    def venue(self) -> int:
        """Return the ID of the server or the group. In the bot's own DM, refuse the request."""
        return self.rankings_id or self.server()

    def server(self) -> int:
        """Return the server's ID. In a DM, refuse the request."""
        if self.server_id is None:
            raise Refusal(Reason.NEEDS_SERVER)
        return self.server_id

    def managed_server(self) -> int:
        """Return the server's ID. Refuse the request unless the actor has the Manage Server permission."""
        server_id = self.server()
        if not self.manages_server:
            raise Refusal(Reason.NOT_ADMIN)
        return server_id
