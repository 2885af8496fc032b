"""Carries out one row of the outbox: a post, an edit, a deletion or a note. `data.outbox` has the rules."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

from bot.chat.feature import Renderer
from bot.chat.outbox.requests import ANOTHERS_MESSAGE, UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, Failed, Refused, Requests
from bot.chat.screens.parts import Screen
from bot.core.events import Event
from bot.core.refusals import Refusal
from bot.core.services import Service, Services
from data import outbox
from data.backends.session import Session
from data.outbox import DISCARDED, NO_CHANNEL, Message, State, Topic, Urgency
from data.timers import Key

NONCE_LASTS = timedelta(minutes=2)
"""How long Discord drops a post that repeats a nonce. It promises "a few minutes"."""
_SKEW = timedelta(minutes=5)
"""How far the host's clock may be ahead of Discord's."""


NOTE_SENT: Event[[Session, Message, bool], None] = Event()
"""A note has arrived (True) in the channel that the message names, or has been refused for good (False)."""


def _state_after(refusal: Refused) -> State:
    """A message's state after a refusal. One that another application posted counts as never sent by this one."""
    states = {UNKNOWN_MESSAGE: State.DELETED, UNKNOWN_CHANNEL: State.CHANNEL_GONE, ANOTHERS_MESSAGE: State.UNSENT}
    return states.get(refusal.code, State.FORBIDDEN)


class Writer(Service):
    """Sends what the outbox holds. A `Failed` request leaves the row as it is, and the scheduler tries again."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._requests = services[Requests]

    async def _outdated(self, key: Key) -> Message | None:
        message = await outbox.get(self.database.reads, key)
        return message if message and message.outdated else None

    async def write(self, topic: Topic, render: Renderer, key: Key) -> datetime | None:
        """Send, edit or delete one message of the outbox. This is the job that a topic's timers run."""
        if (message := await self._outdated(key)) is None:
            return None
        if self.clock() < message.not_before <= self.clock() + topic.gap:
            return message.not_before
        unsent = message.state is State.UNSENT
        if not unsent and message.message_id is None:
            await self._record_write(topic, message)
            return None
        first_post = unsent and message.user_id is None
        await self._requests.pace.turn(min(topic.urgency, Urgency.POST) if first_post else topic.urgency)
        # Read again after the wait, and before the screen is made, so that the version is never newer than the screen.
        if (message := await self._outdated(key)) is None:
            return None
        if await self._never_arrived(message):
            await outbox.record_try(self.database.writes, message, None)
            return self.clock()
        try:
            screen = await render(self.services, key)
        except Refusal as refusal:
            if refusal.is_temporary:
                raise
            screen = None
        if screen is None:
            await outbox.finish(self.database.writes, message)
        elif message.user_id:
            await self._send_note(topic, message, message.user_id, screen.as_ordinary())
        elif message.state is State.UNSENT:
            await self._post(topic, message, screen)
        elif message.message_id:
            await self._edit(topic, message, screen)
        else:
            return self.clock()
        return None

    async def _record_write(
        self, topic: Topic, message: Message, now_as: tuple[State, int | None] | None = None, *, final: bool = False
    ) -> None:
        async with self.database.transaction() as session:
            if now_as and now_as != (message.state, message.message_id):
                await outbox.change_state(session, message, *now_as)
            await outbox.record_write(session, message, self.clock() + topic.gap, final=final)

    def _nonce_lapsed(self, message: Message) -> bool:
        return message.sent_at is not None and abs(self.clock() - message.sent_at) > NONCE_LASTS

    async def _never_arrived(self, message: Message) -> bool:
        """Whether a post whose nonce has expired cannot have arrived, because its channel has had no message since."""
        if not (message.state is State.UNSENT and message.sent_at and message.sent_at < self.clock() - NONCE_LASTS):
            return False
        return await self._requests.silent_since(message.channel_id, message.sent_at - _SKEW)

    async def _send(self, message: Message, screen: Screen) -> int:
        """Post a message. The time is stored first, so that after a crash the post is known to be in doubt."""
        if message.sent_at is None:
            await outbox.record_try(self.database.writes, message, self.clock())
        try:
            return await self._requests.post(message, screen)
        except (Refused, Failed) as error:
            if message.sent_at is None and not error.may_have_arrived:
                await outbox.record_try(self.database.writes, message, None)
            raise

    async def _post(self, topic: Topic, message: Message, screen: Screen) -> None:
        # A rare double is better than a loss, but nobody is pinged twice, also when a message is posted anew.
        screen = replace(screen, pings=(), role_ping=None) if self._nonce_lapsed(message) or message.written else screen
        try:
            message_id = await self._send(message, screen.as_ordinary() if screen.needs_announcing else screen)
        except Refused as refusal:
            return await self._record_write(topic, message, (_state_after(refusal), None))
        if message.sent_at:
            # Discord may have answered with the first try's message, which shows an older version.
            async with self.database.transaction() as session:
                await outbox.outdate(session, message.key)
        if not screen.needs_announcing:
            return await self._record_write(topic, message, (State.POSTED, message_id), final=screen.final)
        await outbox.change_state(self.database.writes, message, State.POSTED, message_id)
        await self._requests.pace.turn(Urgency.TURN)
        return await self._edit(topic, replace(message, state=State.POSTED, message_id=message_id), screen)

    async def _send_note(self, topic: Topic, message: Message, user_id: int, screen: Screen) -> None:
        """Send a note to its channel, or by DM if it has no channel or is refused there."""
        if self._nonce_lapsed(message):
            return await outbox.finish(self.database.writes, message)
        arrived = False
        if message.channel_id != NO_CHANNEL:
            with suppress(Refused):
                arrived = bool(await self._send(message, screen))
        if not arrived:
            with suppress(Refused):
                await self._requests.pace.turn(topic.urgency)
                if (direct_id := await self._requests.open_dm(user_id)) != message.channel_id:
                    message = replace(message, channel_id=direct_id)
                    arrived = bool(await self._send(message, screen))
        async with self.database.transaction(user_id) as session:
            await outbox.finish(session, message)
            await self.services.announce(NOTE_SENT, session, message, arrived)
        return None

    async def _edit(self, topic: Topic, message: Message, screen: Screen) -> None:
        try:
            state = await self.by_any_route(message, partial(self._requests.edit, message, screen))
        except Failed:
            # The edit may have arrived in spite of the error, and may have overwritten a click's newer one.
            async with self.database.transaction() as session:
                await outbox.outdate(session, message.key)
            raise
        if state is State.UNSENT and not screen.final and message.state is not State.PAST:
            async with self.database.transaction() as session:
                return await outbox.post_anew(session, message)
        state = State.DELETED if state is State.UNSENT else state
        message_id = None if state in (State.DELETED, State.CHANNEL_GONE) else message.message_id
        return await self._record_write(topic, message, (state, message_id), final=screen.final)

    async def by_any_route(self, message: Message, request: Callable[[str | None], Awaitable[None]]) -> State:
        """Make a request in the channel if the bot may, and else by the last interaction's token."""
        token = message.token if message.token_expires_at and message.token_expires_at > self.clock() else None
        if not message.guest:
            try:
                await request(None)
                return State.POSTED
            except Refused as refusal:
                if _state_after(refusal) is not State.FORBIDDEN:
                    return _state_after(refusal)
            except Failed as failure:
                # A token is free of the channel's limits, such as that on edits of a message over an hour old.
                if token is None or failure.may_have_arrived:
                    raise
        if token is None:
            return State.FORBIDDEN
        try:
            await request(token)
        except Refused as refusal:
            return _state_after(refusal)
        return State.POSTED


async def delete_discarded(services: Services, key: Key) -> None:
    if message := await outbox.get(services.database.reads, key):
        await services[Requests].pace.turn(DISCARDED.urgency)
        await services[Writer].by_any_route(message, partial(services[Requests].delete, message))
        await outbox.remove(services.database.writes, key)
