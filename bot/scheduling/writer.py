"""Posts public messages, and edits those that are outdated. `data.messages` has the rule that keeps them true."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from functools import partial
from http import HTTPStatus
from typing import TypeVar, cast

import discord

from bot.interaction.context import Bot
from bot.interaction.delivery import UNDELIVERED, message_of, why_undelivered
from bot.scheduling.pace import Pace
from bot.scheduling.sending import REQUEST_SECONDS, Fate, delete_by_token, edit_by_token, fate_of, post
from bot.scheduling.source import Queue
from bot.scheduling.topics import TOPICS
from bot.screens.parts import Picture, Screen
from bot.services.all import Services
from bot.services.due import Due
from bot.services.refusals import Refusal
from data import DatabaseFault, messages
from data.messages import DISCARDED, Message, State, Urgency

log = logging.getLogger(__name__)

T = TypeVar("T")

_CLAIM = timedelta(seconds=15)
_RETRIES = [timedelta(seconds=seconds) for seconds in (2, 5, 15, 60, 300, 900)]
_RECORDING_WAITS = (0.1, 1, 5, 20)
_UNKNOWN_MESSAGE, _MISSING_PERMISSIONS = 10008, 50013


def _refusal(error: Exception) -> State | None:
    """The state that Discord's no leaves a message in. None if there was no answer to go by."""
    if not isinstance(error, discord.HTTPException) or error.status >= 500 or fate_of(error) is Fate.UNSENT:
        return None
    if error.status == HTTPStatus.NOT_FOUND:
        return State.DELETED if error.code == _UNKNOWN_MESSAGE else State.CHANNEL_GONE
    return State.FORBIDDEN


class Writer(Queue[Message]):
    """There is one for each urgency, so that a vote's turn never queues behind a thousand daily posts."""

    name = messages.SOURCE
    answers_players = True

    def __init__(self, urgency: Urgency, client: discord.Client, services: Services, pace: Pace) -> None:
        super().__init__(client, services, pace)
        self._urgency = urgency
        self._writes = services.database.writes

    async def first(self) -> Due[Message] | None:
        message, now = await messages.next_due(self.services.database.reads, self._urgency), self.services.clock()
        if message is None or message.due_at is None:
            return None
        # Nothing is put off for this long, so the clock was wrong when the time was set.
        return Due(message, now if message.due_at > now + 2 * _RETRIES[-1] else message.due_at)

    async def handle(self, message: Message) -> None:
        await self.pace.turn(self._urgency)
        if claimed := await messages.claim(self._writes, message, self.services.clock() + _CLAIM):
            self.spawn(self._write(claimed))

    async def _write(self, message: Message) -> None:
        if message.key.topic == DISCARDED.name:
            return await self._delete(message)
        if message.state is not State.UNSENT and message.message_id is None:
            return await self._settle(message)
        try:
            screen = await TOPICS[message.key.topic].render(self.client, self.services, message.key)
        except Refusal:
            # The database or the coach is busy, or the bot is restarting.
            return await self._retry(message)
        except Exception:
            await self._retry(message)
            raise
        if screen is None:
            await messages.remove(self._writes, message.key)
        elif message.state is State.UNSENT:
            await self._post(message, screen)
        else:
            await self._edit(message, screen)
        return None

    async def _settle(self, message: Message) -> None:
        topic = TOPICS[message.key.topic].topic
        await messages.settle(
            self._writes, message.key, message.version, topic.urgency, self.services.clock() + topic.gap
        )

    async def _retry(self, message: Message) -> None:
        """After the last try it waits for its next change, or for a tap on one of its buttons."""
        if message.failures < len(_RETRIES):
            await messages.retry(self._writes, message.key, self.services.clock() + _RETRIES[message.failures])
        else:
            await self._settle(message)

    async def _record(self, was: Message, state: State, message_id: int | None) -> None:
        """What Discord answered cannot be asked again, so this outlasts a short fault of the database."""
        for wait in _RECORDING_WAITS:
            try:
                await messages.change_state(self._writes, was, state, message_id)
                return
            except DatabaseFault:
                await asyncio.sleep(wait)
        await messages.change_state(self._writes, was, state, message_id)

    async def _send(self, screen: Screen, write: Callable[[Screen], Awaitable[T]]) -> T:
        """Where the bot may write but not attach files, a picture's description takes its place."""
        send = cast(Bot, self.client).card_buttons.send
        try:
            return await send(screen, write)
        except discord.HTTPException as error:
            if not (screen.files and error.code == _MISSING_PERMISSIONS):
                raise
        await self.pace.turn(self._urgency)
        return await send(replace(screen, parts=[p.alt if isinstance(p, Picture) else p for p in screen.parts]), write)

    def _log(self, message: Message, error: Exception) -> None:
        why = why_undelivered(error)
        log.warning("Could not write the %s message in channel %d (%s).", message.key.topic, message.channel_id, why)

    async def _post(self, message: Message, screen: Screen) -> None:
        # Marked as sent before it is, so that a crash can lose a post but never doubles one.
        if not await messages.change_state(self._writes, message, State.UNCONFIRMED, None):
            return None
        sending = replace(message, state=State.UNCONFIRMED)
        name = f"{message.key} {message.due_at}"
        try:
            async with asyncio.timeout(REQUEST_SECONDS):
                message_id = await self._send(screen, partial(post, self.client, message.channel_id, name))
        except UNDELIVERED as error:
            self._log(message, error)
            if fate_of(error) is Fate.UNSENT:
                await self._record(sending, State.UNSENT, None)
                return await self._retry(message)
            await self._record(sending, _refusal(error) or State.UNCONFIRMED, None)
        else:
            await self._record(sending, State.POSTED, message_id)
        return await self._settle(message)

    async def _edit(self, message: Message, screen: Screen) -> None:
        try:
            state = await self._by_any_route(
                message,
                lambda posted: self._send(screen, lambda shown: posted.edit(**message_of(shown, "attachments"))),
                lambda token: self._send(screen, partial(edit_by_token, self.client, token)),
            )
        except UNDELIVERED as error:
            self._log(message, error)
            return await self._retry(message)
        if state is not message.state:
            gone = state in (State.DELETED, State.CHANNEL_GONE)
            await self._record(message, state, None if gone else message.message_id)
        return await self._settle(message)

    async def _delete(self, message: Message) -> None:
        """One try is enough: if the message stays, its buttons still lead to the truth."""
        with suppress(*UNDELIVERED):
            await self._by_any_route(message, lambda posted: posted.delete(), partial(delete_by_token, self.client))
        await messages.remove(self._writes, message.key)

    async def _by_any_route(
        self,
        message: Message,
        in_channel: Callable[[discord.PartialMessage], Awaitable[object]],
        by_token: Callable[[str], Awaitable[object]],
    ) -> State:
        """In the channel if the bot may, else by the last interaction's token. Raises if Discord gives no answer."""
        state, channel = State.FORBIDDEN, self.client.get_partial_messageable(message.channel_id)
        async with asyncio.timeout(REQUEST_SECONDS):
            if not message.guest:
                try:
                    await in_channel(channel.get_partial_message(message.message_id or 0))
                    return State.POSTED
                except discord.HTTPException as error:
                    if (refused := _refusal(error)) is None:
                        raise
                    self._log(message, error)
                    state = refused
            fresh = message.token_expires_at and message.token_expires_at > self.services.clock()
            if state is State.FORBIDDEN and message.token and fresh:
                try:
                    await by_token(message.token)
                    return State.POSTED
                except discord.HTTPException as error:
                    if _refusal(error) is None:
                        raise
                    return State.DELETED if error.code == _UNKNOWN_MESSAGE else state
        return state
