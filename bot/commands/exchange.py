"""One interaction, from its arrival to its answer. Whatever goes wrong, the player hears of it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Protocol, cast

import aiohttp
import discord

from bot.commands.delivery import Delivery
from bot.desk import Desk
from bot.locales import words
from bot.screens.parts import Screen
from bot.screens.refusals import fault_screen, refusal_screen
from bot.services.all import Services
from bot.services.refusals import Refusal
from bot.services.seat import Seat

log = logging.getLogger(__name__)

UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, TimeoutError)
_REPLY_SECONDS = 20


class _Bot(Protocol):
    services: Services
    desk: Desk


class Exchange:
    """What a handler works with: who is asking, in which language, and the services."""

    def __init__(self, interaction: discord.Interaction) -> None:
        bot = cast(_Bot, interaction.client)
        self.interaction = interaction
        self.services = bot.services
        self.desk = bot.desk
        self.delivery = Delivery(interaction)
        self.seat = Seat(
            user_id=interaction.user.id,
            name=interaction.user.display_name,
            channel_id=interaction.channel_id or interaction.user.id,
            server_id=interaction.guild_id,
        )
        self.t = words(interaction.locale.value)
        self.board_due: int | None = None
        """The game whose board the player is owed."""
        self._has_slot = False
        self._deferral: asyncio.Task[None] | None = None

    @property
    def private(self) -> bool:
        """Whether the clicked message is private."""
        return self.delivery.clicked_in_private

    async def show(self, screen: Screen) -> int | None:
        """Send a screen now, for a handler that has more to do afterwards."""
        self._leave_slot()
        async with asyncio.timeout(_REPLY_SECONDS):
            message_id = await self.delivery.send(screen)
        self.board_due = None
        return message_id

    async def wait_for_coach(self, *, thinking: bool = False) -> None:
        """Acknowledge at once, because slow work comes next."""
        self._leave_slot()
        await self.delivery.defer(thinking=thinking)

    def _leave_slot(self) -> None:
        if self._has_slot:
            self._has_slot = False
            self.desk.slots.release()

    def _running_late(self) -> None:
        async def defer() -> None:
            # If this fails, so does the reply, and that is logged.
            with suppress(*UNDELIVERED):
                await self.delivery.defer()

        self._deferral = asyncio.create_task(defer())

    async def _serve(self, handler: "Handler") -> None:
        await self.desk.slots.acquire()
        self._has_slot = True
        if screen := await handler(self):
            await self.show(screen)

    async def _apologise(self, kind: str, error: Exception) -> None:
        self._leave_slot()
        if isinstance(error, UNDELIVERED):
            # The error's own text may hold the interaction's token, as part of an address.
            reason = f"HTTP {error.status}, code {error.code}" if isinstance(error, discord.HTTPException) else None
            log.warning("Could not deliver the answer to %s (%s).", kind, reason or type(error).__name__)
        else:
            log.error("Could not answer %s.", kind, exc_info=error)
        # The host has one entry already, and what follows fails for the same cause if it fails at all.
        if self.board_due:
            with suppress(Exception):
                await self.services.playing.board_lost(self.board_due)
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
        timer = loop.call_later(self.desk.patience(), self._running_late)
        try:
            with self.desk.admit(self.seat.user_id):
                outcome = await self._admitted(kind, handler)
        except Refusal as refusal:
            with suppress(*UNDELIVERED):
                outcome = await self._refuse(refusal)
        finally:
            timer.cancel()
            self._leave_slot()
            for observer in self.desk.observers:
                observer(kind, loop.time() - arrived, outcome)


Handler = Callable[[Exchange], Awaitable[Screen | None]]
