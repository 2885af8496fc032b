"""The real bot on SimCord's browser page, with no token and a throwaway database."""

import asyncio
import signal
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

import discord
import simcord

from bot.client import FoursquareBot
from data import open_database

PLAYERS = ("Player One", "Player Two", "Player Three")


@asynccontextmanager
async def demo(port: int | None = None) -> AsyncIterator[str]:
    """Serve the demo on this machine, and give its address."""
    with tempfile.TemporaryDirectory(prefix="foursquare-demo-") as folder:
        database = await open_database(str(Path(folder) / "demo.db"))
        # SimCord's clock stands still in the browser, so the bot gets the real one.
        bot = FoursquareBot(database, clock=lambda: datetime.now(UTC), shard_count=1)
        try:
            # SimCord starts on 2026-01-01. A client with no timers makes the leap to today instant.
            async with simcord.run(discord.Client(intents=bot.intents), settle_timeout=20) as env:
                await env.advance_time(max(0.0, (datetime.now(UTC) - env.now()).total_seconds()))
                guild = env.create_guild("Foursquare demo")
                channel = guild.create_text_channel("foursquare")
                admin = guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
                players = [
                    guild.add_member(env.create_user(name), roles=[admin] if name == PLAYERS[0] else [])
                    for name in PLAYERS
                ]
                await env.restart_bot(bot)
                async with env.preview(channel, viewers=players, layout="channel", port=port) as preview:
                    yield preview.url
        finally:
            await bot.drain()
            await database.close()


async def _serve(port: int | None) -> None:
    stop = asyncio.Event()
    with suppress(NotImplementedError):
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with demo(port) as address:
        print(f"Open {address}\nType /play there. {PLAYERS[0]} is the admin. Ctrl-C stops the demo.", flush=True)
        await stop.wait()


def main(port: int | None = None) -> int:
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve(port))
    return 0
