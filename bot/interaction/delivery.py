"""Gets a screen to Discord by the one route that fits how far an interaction has been answered."""

import asyncio
import io
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from enum import Enum, auto
from typing import Any, TypeVar

import aiohttp
import discord

from bot.screens.parts import Component, Screen

log = logging.getLogger(__name__)

T = TypeVar("T")

NO_PINGS = discord.AllowedMentions.none()
UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, TimeoutError)
_WAIT = Screen(["⏳"])
_ALREADY_ANSWERED = 40060
# Unknown webhook, unknown interaction and invalid token.
_TOKEN_IS_DEAD = (10015, 10062, 50027)


def why_undelivered(error: Exception) -> str:
    """For the log. The error's own text may hold an interaction's token, as part of an address."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__


def beyond_answer(error: Exception) -> bool:
    """Whether the interaction takes no more requests. Discord restricts a bot that keeps trying those."""
    return isinstance(error, discord.HTTPException) and error.code in _TOKEN_IS_DEAD


async def _first_answer(send: Callable[[], Awaitable[T]]) -> T | None:
    """Discord takes one first answer and refuses the rest, so a repeat is safe. None if it had one already."""
    try:
        try:
            return await send()
        except aiohttp.ClientConnectionError:
            # discord.py repeats a request after a 429 or a 5xx, but not after a kept connection turns out closed.
            return await send()
    except discord.HTTPException as error:
        if error.code != _ALREADY_ANSWERED:
            raise
    log.warning("Discord had an answer already. If this goes on, two copies of the bot serve one shard.")
    return None


class _View(discord.ui.LayoutView):
    """Ready-made components. It is stopped at once, or discord.py would keep it in memory to await clicks."""

    def __init__(self, screen: Screen) -> None:
        super().__init__(timeout=None)
        self._screen = screen
        self.stop()

    def to_components(self) -> list[Component]:
        return self._screen.components()

    def has_components_v2(self) -> bool:
        return not self._screen.copyable


def message_of(screen: Screen, files_as: str) -> dict[str, Any]:
    """A screen as discord.py's arguments. Its sends take `files` and its edits `attachments`."""
    pings = discord.AllowedMentions(everyone=False, roles=False, users=[discord.Object(screen.ping or 0)])
    return {
        **({"content": screen.text} if screen.copyable else {}),
        "view": _View(screen),
        "allowed_mentions": pings if screen.ping else NO_PINGS,
        files_as: [discord.File(io.BytesIO(file.data), file.name) for file in screen.files],
    }


class _Stage(Enum):
    UNANSWERED = auto()
    THINKING = auto()
    """A placeholder waits to be filled."""
    ACKNOWLEDGED = auto()
    """The click is acknowledged, and its message can still be edited."""
    ANSWERED = auto()


class Delivery:
    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._stage = _Stage.UNANSWERED
        self._thinking_in_private = True
        # A deferral and the reply may be ready at the same moment, and Discord takes one first answer.
        self._lock = asyncio.Lock()

    @property
    def clicked_in_private(self) -> bool:
        message = self._interaction.message
        return message is not None and message.flags.ephemeral

    @property
    def unanswered(self) -> bool:
        return self._stage is _Stage.UNANSWERED

    def replaces_clicked(self, screen: Screen) -> bool:
        clicked = self._interaction.message is not None
        return clicked and not screen.apart and (self.clicked_in_private or not screen.private)

    async def defer(self, *, thinking: bool = False, private: bool = True) -> None:
        """Acknowledge now and answer later. A placeholder fixes its message's privacy, so in doubt it is private."""
        async with self._lock:
            if self.unanswered:
                thinking = thinking or self._interaction.message is None
                response = self._interaction.response
                await _first_answer(lambda: response.defer(ephemeral=thinking and private, thinking=thinking))
                self._thinking_in_private = private
                self._stage = _Stage.THINKING if thinking else _Stage.ACKNOWLEDGED

    async def ask(self, modal: discord.ui.Modal) -> None:
        """Open a form. It can only be the first answer."""
        async with self._lock:
            modal.stop()
            await _first_answer(lambda: self._interaction.response.send_modal(modal))
            self._stage = _Stage.ANSWERED

    async def send(self, screen: Screen) -> int | None:
        """Show a screen. Returns the ID of its message, where Discord tells."""
        interaction, in_place = self._interaction, self.replaces_clicked(screen)
        async with self._lock:
            if self.unanswered:
                message_id = await _first_answer(lambda: self._reply(screen, in_place))
            elif self._stage is _Stage.THINKING and (
                screen.for_channel if self._thinking_in_private else screen.private
            ):
                # The placeholder has the wrong privacy. A follow-up would fill it, so it is filled first.
                await interaction.edit_original_response(**message_of(_WAIT, "attachments"))
                self._stage = _Stage.ANSWERED
                message_id = await self._follow_up(screen)
                with suppress(*UNDELIVERED):
                    await interaction.delete_original_response()
            elif self._stage is _Stage.THINKING or (self._stage is _Stage.ACKNOWLEDGED and in_place):
                message_id = (await interaction.edit_original_response(**message_of(screen, "attachments"))).id
            else:
                message_id = await self._follow_up(screen)
            self._stage = _Stage.ANSWERED
        return message_id

    async def _reply(self, screen: Screen, in_place: bool) -> int | None:
        response = self._interaction.response
        if in_place:
            reply = await response.edit_message(**message_of(screen, "attachments"))
        else:
            reply = await response.send_message(ephemeral=screen.private, **message_of(screen, "files"))
        return reply.message_id if reply else None

    async def _follow_up(self, screen: Screen) -> int:
        """The follow-up route refuses Components V2 together with files, so those come by an edit."""
        followup = self._interaction.followup
        first = _WAIT if screen.files else screen
        arguments = message_of(first, "files")
        del arguments["files"]
        message = await followup.send(ephemeral=screen.private, wait=True, **arguments)
        if screen.files:
            await followup.edit_message(message.id, **message_of(screen, "attachments"))
        return int(message.id)
