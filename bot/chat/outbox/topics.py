"""What each kind of message in the outbox shows."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timedelta

from bot.chat.context import Context
from bot.chat.outbox.writer import Renderer, Writer
from bot.chat.screens.parts import Screen, Tracked
from bot.core.refusals import Reason, Refusal
from bot.core.scheduler import on_timer
from bot.core.services import Services
from bot.locales import Words, words
from data import outbox, servers
from data.outbox import Topic
from data.timers import Key, Timer

# Far more than the pace lets through at a time, so that a few slow channels hold up no other.
_AT_ONCE = 32
TIDYING = Timer("outbox tidying")

RENDERERS: dict[str, tuple[Topic, Renderer]] = {}


def renders(topic: Topic) -> Callable[[Renderer], Renderer]:
    """A decorator for the function that makes a topic's screens. The outbox then sends that topic's messages."""

    def register(render: Renderer) -> Renderer:
        on_timer(topic, at_once=_AT_ONCE)(lambda services, key: services[Writer].write(topic, render, key))
        RENDERERS[topic.kind] = topic, render
        return render

    return register


async def server_words(services: Services, server_id: int | None, language: str | None = None) -> Words:
    """The language of a public message: the admins' choice, else the message's own, else the server's on Discord."""
    server = await servers.get(services.database.reads, server_id)
    return words(server.language, language or server.locale)


async def public_screen(ctx: Context, key: Key) -> Screen:
    """A public message as the answer to an interaction. A new message replaces the one that the key had."""
    topic, render = RENDERERS[key.kind]
    # The version is read first, so that it is never newer than the screen.
    message = await outbox.get(ctx.services.database.reads, key)
    if message is None and topic.forgettable:
        await outbox.expect(ctx.services.database.writes, key, ctx.actor.channel_id, guest=ctx.actor.guest)
        message = await outbox.get(ctx.services.database.reads, key)
    screen = await render(ctx.services, key)
    if screen is None:
        raise Refusal(Reason.GAME_GONE)
    return replace(screen, private=False, for_channel=True, tracked=Tracked(topic, message) if message else None)


@on_timer(TIDYING, at_start=True, background=True)
async def tidy(services: Services, _key: Key) -> datetime:
    await outbox.tidy(services.database.writes, (topic for topic, _ in RENDERERS.values()), services.clock())
    return services.clock() + timedelta(days=1)
