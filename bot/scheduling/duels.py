"""A duel's public message, and challenges that lapse."""

from datetime import datetime

import discord

from bot.locales import words
from bot.scheduling.source import Source
from bot.scheduling.topics import renders
from bot.screens.duel import duel_screen
from bot.screens.parts import Screen
from bot.services.all import Services
from data import duels
from data.messages import Key


@renders(duels.DUEL_MESSAGE)
async def duel_message(client: discord.Client, services: Services, key: Key) -> Screen:
    match = await services.duelling.match(key.subject_id)
    return duel_screen(words(match.duel.language), match)


class Lapses(Source):
    name = duels.LAPSES

    async def next_due(self) -> datetime | None:
        duel = await duels.next_to_lapse(self.services.database.reads)
        return duel.expires_at if duel else None

    async def run_due(self) -> None:
        if duel := await duels.next_to_lapse(self.services.database.reads):
            await self.services.duelling.match(duel.id)


SOURCES: list[type[Source]] = [Lapses]
