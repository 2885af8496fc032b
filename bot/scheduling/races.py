"""A race's public messages and its deadlines."""

from datetime import datetime

import discord

from bot.interaction.context import drawn
from bot.locales import words
from bot.scheduling.source import Source
from bot.scheduling.topics import renders
from bot.screens.parts import Screen
from bot.screens.race import race_screen
from bot.services.all import Services
from data import races, servers
from data.messages import Key


@renders(races.RACE_MESSAGE)
async def race_message(client: discord.Client, services: Services, key: Key) -> Screen:
    sheet = await services.races.sheet(key.subject_id)
    t = words((await servers.get(services.database.reads, sheet.race.server_id)).language, sheet.race.language)
    if sheet.race.stage is races.Stage.OVER:
        return await drawn(lambda: race_screen(t, sheet, key.part))
    return race_screen(t, sheet, key.part)


class Deadlines(Source):
    name = races.DEADLINES

    async def next_due(self) -> datetime | None:
        due = await self.services.races.next_due()
        return due[1] if due else None

    async def run_due(self) -> None:
        service = self.services.races
        while not self.stopping and (due := await service.next_due()) and due[1] <= self.services.clock():
            await service.current(due[0])
