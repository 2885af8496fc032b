"""What each kind of public message shows."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import NamedTuple

import discord

from bot.interaction.context import Context
from bot.screens.parts import Screen, Tracked
from bot.services.all import Services
from bot.services.refusals import Reason, Refusal
from data import messages
from data.messages import Key, Topic

Renderer = Callable[[discord.Client, Services, Key], Awaitable[Screen | None]]
"""The message as the database has it now, the same for every reader. None if there is nothing to say any more."""


class Rendering(NamedTuple):
    topic: Topic
    render: Renderer


TOPICS: dict[str, Rendering] = {}


def renders(topic: Topic) -> Callable[[Renderer], Renderer]:
    def register(render: Renderer) -> Renderer:
        if topic.name in TOPICS:
            raise RuntimeError(f"The topic {topic.name!r} has a renderer already.")
        TOPICS[topic.name] = Rendering(topic, render)
        return render

    return register


async def public_screen(ctx: Context, key: Key) -> Screen:
    """A public message as the answer to an interaction. A new message replaces the one that the key had."""
    topic, render = TOPICS[key.topic]
    # The version is read first, so that it is never newer than the screen.
    message = await messages.get(ctx.services.database.reads, key)
    screen = await render(ctx.interaction.client, ctx.services, key)
    if screen is None:
        raise Refusal(Reason.GAME_GONE)
    return replace(screen, private=False, for_channel=True, tracked=Tracked(topic, message) if message else None)
