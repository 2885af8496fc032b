"""The real bot on SimCord's browser page, with no token and a throwaway database."""

import asyncio
import math
import signal
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

import discord
import simcord

from bot.chat.delivery import message_of
from bot.chat.outbox.requests import Requests
from bot.chat.screens.actions import Link
from bot.chat.screens.parts import Picture, Screen, Style, button, row, small
from bot.core.actor import Actor
from bot.demo.page import Numbering, catch_up, emoji_pictures, relay
from bot.demo.samples import add_samples
from bot.features.learning.screens.help import EXAMPLE
from bot.hosting.client import FoursquareBot
from data import open_database
from render import board_png

PLAYERS = ("Player One", "Player Two", "Player Three")
_SAMPLE_PLAYERS = tuple(f"Sample {letter}" for letter in "ABCDEFGHIJKL")
_TOPIC = "Sample players are invented. Player One is the admin."


def _welcome() -> Screen:
    return Screen(
        [
            "## Foursquare\nFill a 4×4 grid with face-up cards.",
            Picture("board.png", board_png(EXAMPLE), "A game in progress: seven piles, and a card to place."),
            row(button("Start the tutorial", Link.TUTORIAL.id(), Style.PRIMARY)),
            small("Or type `/` below to see every command."),
        ],
        private=False,
    )


@asynccontextmanager
async def demo(port: int | None = None) -> AsyncIterator[str]:
    """Serve the demo on this machine, and give its address."""
    with tempfile.TemporaryDirectory(prefix="foursquare-demo-") as folder:
        database = await open_database(str(Path(folder) / "demo.db"))
        # SimCord's clock stands still in the browser, so the bot gets the real one.
        bot = FoursquareBot(
            database, clock=lambda: datetime.now(UTC), shard_count=1, timers=False, card_buttons=Numbering()
        )
        # SimCord has no rate limits, and would mistake a task that waits for its turn for one that hangs.
        bot.services[Requests].pace.requests_a_second = math.inf
        # SimCord waits for each timer that a click sets, unless it is due later than `settle_timeout`.
        bot.services.sightings.save_after_seconds = 3600
        for worker in bot.services.workers.all:
            worker.stays = 3600
        try:
            # SimCord starts on 2026-01-01. A client with no timers makes the leap to today instant.
            async with simcord.run(discord.Client(intents=bot.intents), settle_timeout=120) as env:
                await catch_up(env)
                guild = env.create_guild("Foursquare demo")
                channel = guild.create_text_channel("foursquare", topic=_TOPIC)
                admin = guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
                players = [
                    guild.add_member(env.create_user(name), roles=[admin] if name == PLAYERS[0] else [])
                    for name in PLAYERS
                ]
                samples = [guild.add_member(env.create_user(name)) for name in _SAMPLE_PLAYERS]
                actors = [Actor(sample.id, sample.name, channel.id, guild.id) for sample in samples]
                await add_samples(database, actors, datetime.now(UTC))
                await env.restart_bot(bot)
                if bot.user:
                    await bot.user.edit(username="Foursquare")
                assets = await emoji_pictures(bot)
                # The samples' posts go first, since the page opens on the last message.
                await bot.scheduler.run_due()
                await bot.get_partial_messageable(channel.id).send(**message_of(_welcome(), "files"))
                # The scheduler is started here, so that SimCord does not hold the page back until the dailies are
                # prepared.
                await bot.scheduler.start()
                async with (
                    env.preview(channel, viewers=players, layout="channel", assets=assets) as preview,
                    relay(env, preview, port) as address,
                ):
                    try:
                        yield address
                    finally:
                        # A timer may be writing a message, so the bot stops while SimCord still answers.
                        await bot.drain()
        finally:
            # This is for a start that failed. Draining a second time does nothing.
            await bot.drain()
            await database.close()


async def _serve(port: int | None) -> None:
    stop = asyncio.Event()
    with suppress(NotImplementedError):
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with demo(port) as address:
        print(f"Open {address}\nCtrl-C stops the demo.", flush=True)
        await stop.wait()


def main(port: int | None = None) -> int:
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve(port))
    return 0
