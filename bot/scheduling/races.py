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
        race = await races.next_due(self.services.database.reads)
        return race.due_at if race else None

    async def run_due(self) -> None:
        services = self.services
        while not self.stopping and (race := await races.next_due(services.database.reads)):
            if race.due_at is None or race.due_at > services.clock():
                return
            await services.races.current(race.id)
