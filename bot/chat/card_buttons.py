"""Sends boards with cards on their buttons while Discord has the emoji, and with named buttons otherwise."""

import logging
from collections.abc import Awaitable, Callable
from typing import TypeVar

import discord

from bot.chat.screens.grid import Emoji, with_cards
from bot.chat.screens.parts import Screen

log = logging.getLogger(__name__)

T = TypeVar("T")

# These are Discord's error codes for an unknown emoji and for an invalid form body.
_MAY_BE_THE_EMOJI = (10014, 50035)


class CardButtons:
    def __init__(self) -> None:
        self.emoji: Emoji | None = None
        """The emoji for all cards, or None until all exist, so that no board is half cards and half names."""
        self.on_refusal: Callable[[], None] = lambda: None

    async def send(self, screen: Screen, request: Callable[[Screen], Awaitable[T]]) -> T:
        """Make one request that shows the screen. If Discord refuses the cards, it is made again without them."""
        emoji = self.emoji
        dressed = with_cards(screen, emoji) if emoji else None
        if dressed is None:
            return await request(screen)
        try:
            return await request(dressed)
        except discord.HTTPException as error:
            if error.code not in _MAY_BE_THE_EMOJI:
                raise
        # The emoji were at fault only if the same screen goes through without them.
        answer = await request(screen)
        if self.emoji is emoji:
            log.warning("Discord refused a board's emoji. Boards have named buttons until they are checked.")
            self.emoji = None
            self.on_refusal()
        return answer
