"""The board that a channel plays together, and its turns."""

import discord

from bot.scheduling.source import Queue
from bot.scheduling.topics import renders
from bot.screens.parts import Screen
from bot.screens.voting import channel_viewer, poll_screen, vote_ending_screen
from bot.services.all import Services
from bot.services.due import Due
from data import servers, votes
from data.messages import Key


@renders(votes.VOTE_MESSAGE)
async def vote_message(client: discord.Client, services: Services, key: Key) -> Screen:
    poll = await services.voting.poll(key.subject_id)
    viewer = channel_viewer(poll.record, (await servers.get(services.database.reads, poll.record.server_id)).language)
    if poll.record.ended_at:
        return vote_ending_screen(viewer, await services.voting.ending(poll.record))
    return poll_screen(viewer, poll)


class Turns(Queue[int]):
    name = votes.TURNS

    async def first(self) -> Due[int] | None:
        return await self.services.voting.next_due()

    async def handle(self, game_id: int) -> None:
        await self.services.voting.close_if_due(game_id)
