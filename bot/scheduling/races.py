"""A race's public messages and its deadlines."""

import discord

from bot.interaction.context import drawn
from bot.locales import words
from bot.scheduling.source import Queue
from bot.scheduling.topics import renders
from bot.screens.parts import Screen
from bot.screens.race import race_screen
from bot.services.all import Services
from bot.services.due import Due
from data import races, servers
from data.messages import Key


@renders(races.RACE_MESSAGE)
async def race_message(client: discord.Client, services: Services, key: Key) -> Screen:
    sheet = await services.races.sheet(key.subject_id)
    t = words((await servers.get(services.database.reads, sheet.race.server_id)).language, sheet.race.language)
    if sheet.race.stage is races.Stage.OVER:
        return await drawn(lambda: race_screen(t, sheet, key.part))
    return race_screen(t, sheet, key.part)


class Deadlines(Queue[int]):
    name = races.DEADLINES

    async def first(self) -> Due[int] | None:
        return await self.services.races.next_due()

    async def handle(self, race_id: int) -> None:
        await self.services.races.current(race_id)
