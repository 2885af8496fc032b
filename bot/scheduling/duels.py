"""A duel's public message, the news for its players, and challenges that lapse."""

from datetime import datetime

import discord

from bot.locales import words
from bot.scheduling.notes import Notes
from bot.scheduling.sending import Fate
from bot.scheduling.source import Queue, Source
from bot.scheduling.topics import renders
from bot.screens.duel import duel_screen, notice_message
from bot.screens.parts import Screen
from bot.services.all import Services
from bot.services.due import Due
from bot.services.modes.duel import Match
from data import duel_notices, duel_pings, duels, messages, players, servers
from data.duel_notices import Notice
from data.messages import Key, Urgency


@renders(duels.DUEL_MESSAGE)
async def duel_message(client: discord.Client, services: Services, key: Key) -> Screen:
    match = await services.duelling.match(key.subject_id)
    server = await servers.get(services.database.reads, match.duel.server_id)
    return duel_screen(words(server.language, match.duel.language), match)


class Lapses(Queue[int]):
    name = duels.LAPSES

    async def first(self) -> Due[int] | None:
        duel = await duels.next_to_lapse(self.services.database.reads)
        return Due(duel.id, duel.expires_at) if duel else None

    async def handle(self, duel_id: int) -> None:
        await self.services.duelling.match(duel_id)


class Notices(Queue[Notice]):
    """Pings a player in the duel's channel. Where the bot cannot post, it tries a DM."""

    name = duel_notices.SOURCE
    answers_players = True

    async def first(self) -> Due[Notice] | None:
        notice = await duel_notices.next_due(self.services.database.reads)
        return Due(notice, notice.due_at) if notice else None

    async def handle(self, notice: Notice) -> None:
        await self.pace.turn(Urgency.POST)
        if match := await self.services.duelling.claim_notice(notice):
            self.spawn(self._send(notice, match))

    async def _send(self, notice: Notice, match: Match) -> None:
        session, duel, notes = self.services.database.reads, match.duel, Notes(self.client, self.pace, Urgency.POST)
        t = words((await players.get(session, notice.user_id)).language, duel.language)
        screen, name = notice_message(t, match, notice.user_id), f"duel {duel.id} {match.over}"
        message, fate = await messages.get(session, duels.DUEL_MESSAGE.of(duel.id)), Fate.REFUSED
        if not (message and message.guest):
            fate = await notes.to_channel(duel.channel_id, screen, name)
        if fate is Fate.REFUSED:
            await self.pace.turn(Urgency.POST)
            fate, _ = await notes.to_player(notice.user_id, screen, name)
        if fate is Fate.UNSENT:
            await self.services.duelling.retry_notice(notice)


class OldPings(Source):
    name = duel_pings.SOURCE
    housekeeping = True

    async def next_due(self) -> datetime | None:
        return await duel_pings.next_expiry(self.services.database.reads)

    async def run_due(self) -> None:
        await duel_pings.expire(self.services.database.writes, self.services.clock())
