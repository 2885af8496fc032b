"""Plays through the real handlers, on a database of its own, and gives the screens that they make.

Its bot never logs in, so nothing that it does can reach Discord.
"""

import inspect
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

import discord
from discord import app_commands

from bot.chat.answering import served
from bot.chat.context import Context, Handler, Reply
from bot.chat.delivery import Delivery
from bot.chat.discord_internals import pretend_connected
from bot.chat.outbox.topics import public_screen
from bot.chat.screens.actions import FORMAT
from bot.chat.screens.parts import Form, Screen
from bot.chat.wiring import Wiring
from bot.core.actor import Actor
from bot.core.refusals import Refusal
from bot.hosting.client import PERMISSIONS, FoursquareBot
from data import Database, open_database
from data.timers import Key


class _NoDelivery(Delivery):
    async def defer(self, *, thinking: bool = False, private: bool = True) -> None:
        pass


class DryRun:
    def __init__(self, database: Database, channel_id: int, user_id: int) -> None:
        """Set up the dry run. The channel and the user must be real, since Discord looks up those that a menu names."""
        # The clock is set to noon, so that no day closes during the dry run.
        self.now = datetime.now(UTC).replace(hour=12, minute=0)
        self.bot = FoursquareBot(database, clock=lambda: self.now, shard_count=1, timers=False)
        self.services = self.bot.services
        self.channel_id = self.server_id = channel_id
        self._user = {"id": user_id, "username": "Foursquare", "discriminator": "0", "avatar": None}
        self._channel = {"id": channel_id, "type": 0, "name": "games", "position": 0, "permission_overwrites": []}
        server: Any = {
            "id": self.server_id,
            "name": "Dry run",
            "preferred_locale": "en-US",
            "channels": [self._channel],
        }
        self._interaction_of = pretend_connected(self.bot, self._user, server)
        self.used: set[str] = set()
        self.commands = {
            command.qualified_name: command
            for command in self.bot.tree.walk_commands()
            if isinstance(command, app_commands.Command)
        }

    @property
    def actor(self) -> Actor:
        return self.context().actor

    def context(self) -> Context:
        """Return the context of a command from a server's admin."""
        member = {"user": self._user, "roles": [], "flags": 0, "permissions": discord.Permissions.all().value}
        interaction: Any = {
            "id": 1,
            "type": discord.InteractionType.application_command.value,
            "application_id": 1,
            "token": "",
            "version": 1,
            "locale": "en-US",
            "context": 0,
            "guild_id": self.server_id,
            "channel": self._channel,
            "member": member,
            "app_permissions": PERMISSIONS.value,
            "attachment_size_limit": 10 * 2**20,
            "authorizing_integration_owners": {"0": self.server_id},
        }
        ctx = Context(self._interaction_of(interaction))
        ctx.delivery = _NoDelivery(ctx.interaction)
        return ctx

    async def _answer(self, handler: Handler) -> Screen:
        self.now += timedelta(seconds=1)
        ctx = self.context()
        try:
            answer = await served(ctx, handler)
        except Refusal as refusal:
            return ctx.refusal_screen(refusal)
        assert not isinstance(answer, Form)
        return answer.screens[0] if isinstance(answer, Reply) else answer

    async def command(self, name: str, **options: object) -> Screen:
        self.used.add(name)
        handler = inspect.unwrap(self.commands[name].callback)
        return await self._answer(lambda ctx: handler(ctx, **options))

    async def click(self, custom_id: str) -> Screen:
        _, handler, arguments = self.services[Wiring].read_click(custom_id)
        return await self._answer(lambda ctx: handler(ctx, *arguments))

    async def press(self, screen: Screen, action: str, ending: str = "") -> Screen:
        """Press the screen's first button whose custom ID has this action and this ending."""
        rows = [part.get("components", ()) for part in screen.parts if isinstance(part, dict)]
        ids = [item.get("custom_id", "") for row in rows for item in row if "label" in item]
        [wanted, *_] = [each for each in ids if f"{each}:".startswith(f"{FORMAT}:{action}:") and each.endswith(ending)]
        return await self.click(wanted)

    async def public(self, key: Key) -> Screen:
        """Return the screen of a message that the bot writes by itself."""
        return await self._answer(lambda ctx: public_screen(ctx, key))

    @contextmanager
    def as_a_rival(self) -> Iterator[None]:
        own, self._user = self._user, self._user | {"id": 1, "username": "Rival"}
        try:
            yield
        finally:
            self._user = own


@asynccontextmanager
async def dry_run(channel_id: int, user_id: int) -> AsyncIterator[DryRun]:
    with tempfile.TemporaryDirectory() as folder:
        database = await open_database(str(Path(folder, "dry_run.db")))
        made = DryRun(database, channel_id, user_id)
        try:
            yield made
        finally:
            await made.bot.drain()
            await database.close()
