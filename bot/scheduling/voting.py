"""The board that a channel plays together, and its turns."""

from datetime import datetime

import discord

from bot.scheduling.source import Source
from bot.scheduling.topics import renders
from bot.screens.parts import Screen
from bot.screens.voting import channel_viewer, poll_screen, vote_ending_screen
from bot.services.all import Services
from data import servers, votes
from data.messages import Key


@renders(votes.VOTE_MESSAGE)
async def vote_message(client: discord.Client, services: Services, key: Key) -> Screen:
    poll = await services.voting.poll(key.subject_id)
    viewer = channel_viewer(poll.record, (await servers.get(services.database.reads, poll.record.server_id)).language)
    if poll.record.ended_at:
        return vote_ending_screen(viewer, await services.voting.ending(poll.record))
    return poll_screen(viewer, poll)


class Turns(Source):
    name = votes.TURNS

    async def next_due(self) -> datetime | None:
        due = await self.services.voting.next_due()
        return due[1] if due else None

    async def run_due(self) -> None:
        voting = self.services.voting
        while not self.stopping and (due := await voting.next_due()) and due[1] <= self.services.clock():
            await voting.close_if_due(due[0])
