"""Sends a message that is meant for one player, once, and is never edited: a reminder, or news of a duel."""

import asyncio
import logging
from dataclasses import dataclass

import discord

from bot.interaction.delivery import UNDELIVERED, why_undelivered
from bot.scheduling.pace import Pace
from bot.scheduling.sending import REQUEST_SECONDS, Fate, fate_of, post
from bot.screens.parts import Screen
from data.messages import Urgency

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Notes:
    """The caller has waited its turn for one request."""

    client: discord.Client
    pace: Pace
    urgency: Urgency

    async def to_channel(self, channel_id: int, screen: Screen, name: str) -> Fate:
        """`name` tells this message from all others."""
        try:
            async with asyncio.timeout(REQUEST_SECONDS):
                await post(self.client, channel_id, name, screen)
        except UNDELIVERED as error:
            fate = fate_of(error)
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
                async with asyncio.timeout(REQUEST_SECONDS):
                    direct_id = (await self.client.create_dm(discord.Object(user_id))).id
            except UNDELIVERED as error:
                log.warning("Could not open a DM (%s).", why_undelivered(error))
                return Fate.REFUSED if fate_of(error) is Fate.REFUSED else Fate.UNSENT, 0
            await self.pace.turn(self.urgency)
        return await self.to_channel(direct_id, screen, name), direct_id
