"""Who is asking, and where."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

Clock = Callable[[], datetime]


@dataclass(frozen=True, slots=True)
class Seat:
    user_id: int
    name: str
    channel_id: int
    server_id: int | None = None

    @property
    def place_id(self) -> int:
        """A server is one place, whatever the channel; each DM is its own."""
        return self.server_id or self.channel_id
