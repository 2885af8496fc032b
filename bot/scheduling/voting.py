"""The board that a channel plays together, and its turns."""

from datetime import datetime

import discord

from bot.scheduling.source import Source
from bot.scheduling.topics import renders
from bot.screens.parts import Screen
from bot.screens.voting import channel_viewer, poll_screen, vote_ending_screen
from bot.services.all import Services
from data import votes
from data.messages import Key


@renders(votes.VOTE_MESSAGE)
async def vote_message(client: discord.Client, services: Services, key: Key) -> Screen:
    poll = await services.voting.poll(key.subject_id)
    if poll.record.ended_at:
        return vote_ending_screen(channel_viewer(poll.record), await services.voting.ending(poll.record))
    return poll_screen(poll)


class Turns(Source):
    name = votes.TURNS

    async def next_due(self) -> datetime | None:
        record = await votes.next_to_close(self.services.database.reads)
        return record.closes_at if record else None

    async def run_due(self) -> None:
        while not self.stopping and (record := await votes.next_to_close(self.services.database.reads)):
            if record.closes_at is None or record.closes_at > self.services.clock():
                return
            await self.services.voting.close_if_due(record.id)
