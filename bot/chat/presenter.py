"""What happens to every screen on its way to Discord, whether it answers an interaction or comes from the outbox."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import TypeVar

import discord

from bot.chat.card_buttons import CardButtons
from bot.chat.screens.parts import MAX_ORDINARY_TEXT, MAX_TEXT, Picture, Screen

T = TypeVar("T")

UPLOADS_LIMITED = 400001
# Discord also refuses a picture as explicit, as too large (two codes), or for lack of the Attach Files permission.
PICTURE_REFUSED = (UPLOADS_LIMITED, 20009, 40005, 50045, 50013)
_COMMAND = re.compile(r"`/([a-z ]+)`")


class Presenter:
    def __init__(self, card_buttons: CardButtons) -> None:
        self._card_buttons = card_buttons
        self.command_ids: dict[str, str] = {}
        """Discord's ID for each slash command, by its full name. It is empty until Discord has listed them."""

    def _mention(self, found: re.Match[str]) -> str:
        name = found[1]
        return f"</{name}:{self.command_ids[name]}>" if name in self.command_ids else found[0]

    def _with_mentions(self, screen: Screen) -> Screen:
        """The screen with each command that its text names in backticks made clickable, if the longer text fits."""
        if "`/" not in screen.text:
            return screen
        parts = [_COMMAND.sub(self._mention, part) if isinstance(part, str) else part for part in screen.parts]
        linked = replace(screen, parts=parts)
        return linked if len(linked.text) <= (MAX_ORDINARY_TEXT if screen.copyable else MAX_TEXT) else screen

    async def send(self, screen: Screen, request: Callable[[Screen], Awaitable[T]]) -> T:
        """Show a screen by making the request. If Discord refuses its pictures, their words are sent instead."""
        try:
            return await self._card_buttons.send(self._with_mentions(screen), request)
        except discord.HTTPException as error:
            if error.code not in PICTURE_REFUSED or not any(isinstance(part, Picture) for part in screen.parts):
                raise
        in_words = replace(screen, parts=[part.words if isinstance(part, Picture) else part for part in screen.parts])
        return await self._card_buttons.send(self._with_mentions(in_words), request)
