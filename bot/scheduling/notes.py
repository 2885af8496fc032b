"""Sends a message that is meant for one player, once, and is never edited: a reminder, or news of a duel."""

import asyncio
import hashlib
import logging
from dataclasses import dataclass
from enum import Enum, auto
from http import HTTPStatus

import aiohttp
import discord

from bot.interaction.delivery import UNDELIVERED, message_of, why_undelivered
from bot.scheduling.pace import Pace
from bot.screens.parts import Screen
from data.messages import Urgency

log = logging.getLogger(__name__)

_REQUEST_SECONDS = 30
_OPENING_TOO_FAST = 40003
# Cannot send messages to this user, and invalid recipient.
_NO_RECIPIENT = (50007, 50033)


class Fate(Enum):
    ARRIVED = auto()
    REFUSED = auto()
    """The channel is gone or closed to the bot."""
    UNSENT = auto()
    """It certainly did not arrive, and may be tried again."""
    UNKNOWN = auto()


def _fate(error: Exception) -> Fate:
    if not isinstance(error, discord.HTTPException):
        return Fate.UNSENT if isinstance(error, aiohttp.ClientConnectorError) else Fate.UNKNOWN
    if error.status == HTTPStatus.TOO_MANY_REQUESTS or error.code == _OPENING_TOO_FAST:
        return Fate.UNSENT
    closed = isinstance(error, discord.Forbidden | discord.NotFound) or error.code in _NO_RECIPIENT
    return Fate.REFUSED if closed else Fate.UNKNOWN


@dataclass(frozen=True)
class Notes:
    """The caller has waited its turn for one request."""

    client: discord.Client
    pace: Pace
    urgency: Urgency

    async def to_channel(self, channel_id: int, screen: Screen, name: str) -> Fate:
        """`name` tells this message from all others."""
        # discord.py repeats a request after a 5xx. With a nonce, Discord drops the repeat of one that it took.
        nonce = hashlib.sha256(f"{name} {channel_id}".encode()).hexdigest()[:24]
        try:
            async with asyncio.timeout(_REQUEST_SECONDS):
                await self.client.get_partial_messageable(channel_id).send(nonce=nonce, **message_of(screen, "files"))
        except UNDELIVERED as error:
            fate = _fate(error)
            # A closed DM is the player's choice, and nothing for the host to mend.
            level = logging.DEBUG if fate is Fate.REFUSED else logging.WARNING
            log.log(level, "Could not write to a player (%s).", why_undelivered(error))
            return fate
        return Fate.ARRIVED

    async def to_player(
        self, user_id: int, screen: Screen, name: str, direct_id: int | None = None
    ) -> tuple[Fate, int]:
        """By DM. Also gives the DM's channel, or 0, which saves a request when it is passed in the next time."""
        if direct_id is None:
            try:
                async with asyncio.timeout(_REQUEST_SECONDS):
                    direct_id = (await self.client.create_dm(discord.Object(user_id))).id
            except UNDELIVERED as error:
                log.warning("Could not open a DM (%s).", why_undelivered(error))
                return Fate.REFUSED if _fate(error) is Fate.REFUSED else Fate.UNSENT, 0
            await self.pace.turn(self.urgency)
        return await self.to_channel(direct_id, screen, name), direct_id
