"""What each kind of message in the outbox shows."""

from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

from bot.chat.context import Context
from bot.chat.feature import Renderer
from bot.chat.outbox.writer import Writer, delete_discarded
from bot.chat.screens.parts import Screen, Tracked
from bot.chat.wiring import Wiring
from bot.core.refusals import Reason, Refusal
from bot.core.scheduler import Job
from bot.core.services import Services
from bot.locales import Words, words
from data import outbox, servers
from data.outbox import DISCARDED, Topic
from data.timers import Key, Timer

# This is far more than `Pace` lets through at a time, so that a few slow channels hold up no other.
_AT_ONCE = 32
TIDYING = Timer("outbox tidying")


async def server_words(services: Services, server_id: int | None, language: str | None = None) -> Words:
    """The language of a public message: the admins' choice, else the message's own, else the server's stored one."""
    server = await servers.get(services.database.reads, server_id)
    return words(server.language, language or server.locale)


async def public_screen(ctx: Context, key: Key) -> Screen:
    """Make a public message's screen, to answer an interaction with. A new message replaces the key's old one."""
    topic, render = ctx.services[Wiring].messages[key.kind]
    # The version is read first, so that it is never newer than the screen.
    message = await outbox.get(ctx.services.database.reads, key)
    if message is None and topic.forgettable:
        await outbox.expect(ctx.services.database.writes, key, ctx.actor.channel_id, guest=ctx.actor.guest)
        message = await outbox.get(ctx.services.database.reads, key)
    screen = await render(ctx.services, key)
    if screen is None:
        raise Refusal(Reason.GAME_GONE)
    return replace(screen, private=False, for_channel=True, tracked=Tracked(topic, message) if message else None)


async def tidy(services: Services, _key: Key) -> datetime:
    await outbox.tidy(
        services.database.writes, (topic for topic, _ in services[Wiring].messages.values()), services.clock()
    )
    return services.clock() + timedelta(days=1)


async def _write(topic: Topic, render: Renderer, services: Services, key: Key) -> datetime | None:
    return await services[Writer].write(topic, render, key)


def outbox_jobs(wiring: Wiring) -> list[Job]:
    """The jobs that send the features' messages, and the outbox's own."""
    sending = [Job(topic, partial(_write, topic, render), _AT_ONCE) for topic, render in wiring.messages.values()]
    return [*sending, Job(DISCARDED, delete_discarded), Job(TIDYING, tidy, at_start=True, background=True)]
