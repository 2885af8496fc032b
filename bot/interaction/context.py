"""One interaction, from its arrival to its answer. Whatever goes wrong, the player hears of it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from typing import Protocol, cast

import discord

from bot.interaction.admission import Admission
from bot.interaction.delivery import UNDELIVERED, Delivery, beyond_answer, why_undelivered
from bot.locales import words
from bot.screens.parts import Screen, small
from bot.screens.refusals import barred_note, fault_screen, guest_note, refusal_screen
from bot.screens.viewer import Viewer
from bot.services.actor import Actor
from bot.services.all import Services
from bot.services.refusals import Refusal
from data.players import Preferences

log = logging.getLogger(__name__)

_REPLY_SECONDS = 20
# One thread: each would need a chart's worth of memory, and take its share of the interpreter from clicks.
_DRAWING_THREAD = ThreadPoolExecutor(1, "drawing")


class _Bot(Protocol):
    services: Services
    admission: Admission


class Context:
    """What a handler works with: who is asking, in which language, and the services."""

    def __init__(self, interaction: discord.Interaction) -> None:
        bot = cast(_Bot, interaction.client)
        self.interaction = interaction
        self.services = bot.services
        self.admission = bot.admission
        self.delivery = Delivery(interaction)
        self.actor = Actor(
            user_id=interaction.user.id,
            name=interaction.user.display_name,
            channel_id=interaction.channel_id or interaction.user.id,
            server_id=interaction.guild_id,
            parent_id=interaction.channel.parent_id if isinstance(interaction.channel, discord.Thread) else None,
            manages_server=interaction.permissions.manage_guild or interaction.permissions.administrator,
        )
        self.t = words(interaction.locale.value)
        self.board_due: int | None = None
        """The game whose board the player is owed."""
        self.afterwards: Callable[[], Awaitable[None]] | None = None
        """Work that need not hold up the answer."""
        self._has_slot = False
        self._deferral: asyncio.Task[None] | None = None

    @property
    def private(self) -> bool:
        """Whether the clicked message is private."""
        return self.delivery.clicked_in_private

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.t, self.actor)

    def adopt(self, preferences: Preferences) -> None:
        self.actor = replace(self.actor, preferences=preferences)
        self.t = words(preferences.language, self.interaction.locale.value)

    async def why_not_public(self) -> str | None:
        """Why no new message can be public here, if none can."""
        interaction = self.interaction
        guest = interaction.guild_id and interaction.is_user_integration() and not interaction.is_guild_integration()
        # Discord would make the reply private, and not say why.
        if guest and not interaction.permissions.use_external_apps:
            return guest_note(self.t)
        channels = await self.services.admin.barred_from_public(self.actor)
        return barred_note(self.t, channels) if channels else None

    async def show(self, screen: Screen) -> int | None:
        """Send a screen now, for a handler that has more to do afterwards."""
        is_new_and_public = not screen.private and not self.delivery.replaces_clicked(screen)
        if is_new_and_public and (why := await self.why_not_public()):
            screen = replace(screen, parts=[small(why), *screen.parts], private=True, for_channel=False)
        self.step_aside()
        async with asyncio.timeout(_REPLY_SECONDS):
            message_id = await self.delivery.send(screen)
        self.board_due = None
        return message_id

    async def acknowledge(self) -> None:
        """Slow work comes next, and its screen may replace the clicked message."""
        self.step_aside()
        await self.delivery.defer()

    async def think(self, *, private: bool = True) -> None:
        """Slow work comes next, and its screen is a new message. Discord shows that the bot is thinking."""
        self.step_aside()
        await self.delivery.defer(thinking=True, private=private)

    async def draw(self, screen: Callable[[], Screen]) -> Screen:
        """Make a screen that is too slow for the event loop, such as one with a chart."""
        self.step_aside()
        return await asyncio.get_running_loop().run_in_executor(_DRAWING_THREAD, screen)

    def step_aside(self) -> None:
        """Let a waiting click go first. Reports queue for one connection, and a crowd of them would fill every slot."""
        if self._has_slot:
            self._has_slot = False
            self.admission.slots.release()

    def _running_late(self) -> None:
        async def defer() -> None:
            # If this fails, so does the reply, and that is logged.
            with suppress(*UNDELIVERED):
                await self.delivery.defer()

        self._deferral = asyncio.create_task(defer())

    async def _serve(self, handler: "Handler") -> None:
        await self.admission.slots.acquire()
        self._has_slot = True
        self.adopt(await self.services.accounts.preferences(self.actor.user_id))
        if screen := await handler(self):
            await self.show(screen)
        if self.afterwards:
            try:
                await self.afterwards()
            except Exception:
                log.exception("Could not follow up on an answer.")

    async def _apologise(self, kind: str, error: Exception) -> None:
        self.step_aside()
        if isinstance(error, UNDELIVERED):
            log.warning("Could not deliver the answer to %s (%s).", kind, why_undelivered(error))
        else:
            log.error("Could not answer %s.", kind, exc_info=error)
        # The host has one entry already, and what follows fails for the same cause if it fails at all.
        if self.board_due:
            with suppress(Exception):
                await self.services.playing.board_lost(self.board_due)
        if not beyond_answer(error):
            with suppress(*UNDELIVERED):
                await self.show(fault_screen(self.t, self.board_due))

    async def _refuse(self, refusal: Refusal) -> str:
        await self.show(refusal_screen(self.t, refusal))
        return refusal.reason.name.lower()

    async def _admitted(self, kind: str, handler: "Handler") -> str:
        try:
            try:
                await self._serve(handler)
            except Refusal as refusal:
                return await self._refuse(refusal)
        except Exception as error:
            await self._apologise(kind, error)
            return "error"
        return "ok"

    async def answer(self, kind: str, handler: "Handler") -> None:
        loop = asyncio.get_running_loop()
        arrived, outcome = loop.time(), "error"
        timer = loop.call_later(self.admission.patience(), self._running_late)
        try:
            with self.admission.admit(self.actor.user_id):
                outcome = await self._admitted(kind, handler)
        except Refusal as refusal:
            with suppress(*UNDELIVERED):
                outcome = await self._refuse(refusal)
        finally:
            timer.cancel()
            self.step_aside()
            for observer in self.admission.observers:
                observer(kind, loop.time() - arrived, outcome)


Handler = Callable[[Context], Awaitable[Screen | None]]
