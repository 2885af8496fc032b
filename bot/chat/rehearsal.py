"""What a feature is given to make its sample screens: a bot on a database of its own, which never logs in."""

from collections.abc import AsyncGenerator
from contextlib import AbstractContextManager
from datetime import datetime
from typing import Protocol

from bot.chat.screens.parts import Screen
from bot.core.actor import Actor
from bot.core.services import Services
from data.timers import Key

Samples = AsyncGenerator[tuple[str, Screen], None]
"""Screens, each with a name for the host."""


class Rehearsal(Protocol):
    """Plays through the real handlers as an admin of one server, and returns the screens that they make."""

    services: Services
    server_id: int
    channel_id: int
    now: datetime
    """The time on the bot's clock, which a feature may move forward."""
    used: set[str]
    """The commands that have had a sample. Every other command is run once without options, at the end."""

    @property
    def actor(self) -> Actor: ...

    async def command(self, name: str, **options: object) -> Screen: ...

    async def click(self, custom_id: str) -> Screen: ...

    async def press(self, screen: Screen, action: str, ending: str = "") -> Screen: ...

    async def public(self, key: Key) -> Screen: ...

    def as_a_rival(self) -> AbstractContextManager[None]: ...
