"""The real bot on SimCord's browser page, with no token and a throwaway database."""

import asyncio
import signal
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

import discord
import simcord

from bot.core.actor import Actor
from bot.demo.samples import add_samples
from bot.hosting.client import FoursquareBot
from data import open_database
from render.emoji import FACES, emoji_png

PLAYERS = ("Player One", "Player Two", "Player Three")
_SAMPLE_PLAYERS = tuple(f"Sample {letter}" for letter in "ABCDEFGHIJKL")
_LOOK_EVERY = 0.25
_WELCOME = (
    "Type `/play`, `/daily` or `/tutorial` below. Switch player at the top; Player One is the admin.\n"
    "-# The players named Sample and their games are invented, to fill the rankings."
)


async def _emoji_pictures(bot: FoursquareBot) -> dict[str, tuple[str, bytes]]:
    """SimCord takes the upload but drops its images, so the page is given them under the addresses that it expects."""
    await bot.emoji_sync.sync()
    emoji = bot.card_buttons.emoji or {}
    files = {f"{emoji[face]['id']}.png": emoji_png(face) for face in FACES}
    return {f"https://cdn.simcord.invalid/emojis/{name}": (name, png) for name, png in files.items()}


async def _catch_up(env: simcord.Env) -> None:
    await env.advance_time(max(0.0, (datetime.now(UTC) - env.now()).total_seconds()))


async def _show_unasked_changes(env: simcord.Env, bot: FoursquareBot, refresh: Callable[[], Awaitable[None]]) -> None:
    """The page changes only when its viewer acts, and would miss what a timer posts or edits.

    SimCord refuses a tap that crosses a refresh, so none is made for what the answer to a tap has shown.
    """
    shown = len(env.http_requests)

    def answered(*_: object) -> None:
        nonlocal shown
        shown = len(env.http_requests)

    bot.admission.observers.append(answered)
    while True:
        await asyncio.sleep(_LOOK_EVERY)
        if any(request.method != "GET" for request in env.http_requests[shown:]):
            # SimCord raises this while a tap is under way.
            with suppress(simcord.SetupError):
                await _catch_up(env)
                made = len(env.http_requests)
                await refresh()
                shown = made


@asynccontextmanager
async def demo(port: int | None = None) -> AsyncIterator[str]:
    """Serve the demo on this machine, and give its address."""
    with tempfile.TemporaryDirectory(prefix="foursquare-demo-") as folder:
        database = await open_database(str(Path(folder) / "demo.db"))
        # SimCord's clock stands still in the browser, so the bot gets the real one.
        bot = FoursquareBot(database, clock=lambda: datetime.now(UTC), shard_count=1, timers=False)
        try:
            # SimCord starts on 2026-01-01. A client with no timers makes the leap to today instant.
            async with simcord.run(discord.Client(intents=bot.intents), settle_timeout=120) as env:
                await _catch_up(env)
                guild = env.create_guild("Foursquare demo")
                channel = guild.create_text_channel("foursquare")
                admin = guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
                players = [
                    guild.add_member(env.create_user(name), roles=[admin] if name == PLAYERS[0] else [])
                    for name in PLAYERS
                ]
                samples = [guild.add_member(env.create_user(name)) for name in _SAMPLE_PLAYERS]
                actors = [Actor(sample.id, sample.name, channel.id, guild.id) for sample in samples]
                # The samples make posts due, which must not wake the bot before it has logged in.
                wake, database.on_commit = database.on_commit, lambda _: None
                await add_samples(database, actors, datetime.now(UTC))
                await samples[0].send(channel, _WELCOME)
                await env.restart_bot(bot)
                database.on_commit = wake
                if bot.user:
                    await bot.user.edit(username="Foursquare")
                assets = await _emoji_pictures(bot)
                # Started from here, so that SimCord does not hold the page back until the dailies are prepared.
                await bot.scheduler.start()
                async with env.preview(channel, viewers=players, layout="channel", assets=assets, port=port) as preview:
                    showing = asyncio.create_task(_show_unasked_changes(env, bot, preview.refresh))
                    try:
                        yield preview.url
                    finally:
                        showing.cancel()
                        with suppress(asyncio.CancelledError):
                            await showing
                        # While SimCord still answers: a timer may be writing a message.
                        await bot.drain()
        finally:
            # For a start that failed. A second time does nothing.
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
