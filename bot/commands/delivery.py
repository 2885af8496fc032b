"""Gets a screen to Discord by the one route that fits how far an interaction has been answered."""

import asyncio
import io
from enum import Enum, auto
from typing import Any

import discord

from bot.screens.parts import Component, Screen

NO_PINGS = discord.AllowedMentions.none()


class _View(discord.ui.LayoutView):
    """Ready-made components. It is stopped at once, or discord.py would keep it in memory to await clicks."""

    def __init__(self, components: list[Component]) -> None:
        super().__init__(timeout=None)
        self._components = components
        self.stop()

    def to_components(self) -> list[Component]:
        return self._components

    def has_components_v2(self) -> bool:
        return True


def message_of(screen: Screen, files_as: str) -> dict[str, Any]:
    """A screen as discord.py's arguments. Its sends take `files` and its edits `attachments`."""
    pings = discord.AllowedMentions(everyone=False, roles=False, users=[discord.Object(screen.ping or 0)])
    return {
        "view": _View(screen.components()),
        "allowed_mentions": pings if screen.ping else NO_PINGS,
        files_as: [discord.File(io.BytesIO(file.data), file.name) for file in screen.files],
    }


class _Stage(Enum):
    UNANSWERED = auto()
    THINKING = auto()
    """A private placeholder waits to be filled."""
    ACKNOWLEDGED = auto()
    """The click is acknowledged, and its message can still be edited."""
    ANSWERED = auto()


class Delivery:
    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._stage = _Stage.UNANSWERED
        # A deferral and the reply may be ready at the same moment, and Discord takes one first answer.
        self._lock = asyncio.Lock()

    @property
    def clicked_in_private(self) -> bool:
        message = self._interaction.message
        return message is not None and message.flags.ephemeral

    @property
    def unanswered(self) -> bool:
        return self._stage is _Stage.UNANSWERED

    async def defer(self, *, thinking: bool = False) -> None:
        """Acknowledge now and answer later. A deferral fixes a new message's privacy, so it is always private."""
        async with self._lock:
            if self.unanswered:
                thinking = thinking or self._interaction.message is None
                await self._interaction.response.defer(ephemeral=thinking, thinking=thinking)
                self._stage = _Stage.THINKING if thinking else _Stage.ACKNOWLEDGED

    async def ask(self, modal: discord.ui.Modal) -> None:
        """Open a form. It can only be the first answer."""
        async with self._lock:
            modal.stop()
            await self._interaction.response.send_modal(modal)
            self._stage = _Stage.ANSWERED

    async def send(self, screen: Screen) -> int | None:
        """Show a screen. Returns the ID of its message, where Discord tells."""
        interaction = self._interaction
        in_place = interaction.message is not None and not screen.apart
        in_place = in_place and (self.clicked_in_private or not screen.private)
        async with self._lock:
            if self.unanswered:
                if in_place:
                    reply = await interaction.response.edit_message(**message_of(screen, "attachments"))
                else:
                    reply = await interaction.response.send_message(
                        ephemeral=screen.private, **message_of(screen, "files")
                    )
                message_id = reply.message_id if reply else None
            elif self._stage is _Stage.THINKING and screen.for_channel:
                # A follow-up would fill the private placeholder, so that is settled first.
                await interaction.edit_original_response(**message_of(Screen(["✅"]), "attachments"))
                self._stage = _Stage.ANSWERED
                message_id = await self._follow_up(screen)
            elif self._stage is _Stage.THINKING or (self._stage is _Stage.ACKNOWLEDGED and in_place):
                message_id = (await interaction.edit_original_response(**message_of(screen, "attachments"))).id
            else:
                message_id = await self._follow_up(screen)
            self._stage = _Stage.ANSWERED
        return message_id

    async def _follow_up(self, screen: Screen) -> int:
        """The follow-up route refuses Components V2 together with files, so those come by an edit."""
        followup = self._interaction.followup
        first = Screen(["⏳"]) if screen.files else screen
        arguments = message_of(first, "files")
        del arguments["files"]
        message = await followup.send(ephemeral=screen.private, wait=True, **arguments)
        if screen.files:
            await followup.edit_message(message.id, **message_of(screen, "attachments"))
        return int(message.id)
