"""How long a puzzle takes: the search alone, and `/puzzle`'s whole service while the coach is busy with reviews.

Run as `python -m benchmarks.puzzles`. It takes about 40 s.
"""

import argparse
import asyncio
import random
import statistics
import tempfile
import time
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from benchmarks.coach_players import at_random, deals, play_out, print_heading, print_row
from bot.core import searches
from bot.core.actor import Actor
from bot.core.services import Services
from bot.features import FEATURES
from bot.features.learning.service import Puzzles
from coach.puzzles import SIZES, make_puzzle
from data import open_database, puzzles
from engine import Game
from tests.loopback import BotProcess, Discord, Player


def milliseconds(seconds: Sequence[float]) -> str:
    return f"{1000 * statistics.median(seconds):.0f} and {1000 * max(seconds):.0f} ms"


def search_time(size: int, seed: int) -> float:
    start = time.process_time()
    make_puzzle(size, seed)
    return time.process_time() - start


async def keep_reviewing(services: Services) -> None:
    player = at_random(random.Random(0))
    for deck in deals("busy", 10**6, "Reviews"):
        await services.workers.run(searches.review, play_out(Game.start(deck), player), None)


async def open_time(services: Services, size: int) -> float:
    """From the request to the stored puzzle, for a player at this level."""
    actor = Actor(1, "One", 1)
    if last := await puzzles.get(services.database.reads, actor.user_id):
        finished = replace(last, progress=puzzles.Progress(size, size), moves=last.solutions[0])
        await puzzles.put(services.database.writes, finished)
    start = time.perf_counter()
    await services[Puzzles].open(actor)
    return time.perf_counter() - start


async def first_puzzle_time(folder: str) -> float:
    """From `/puzzle` to its board, in a real process that has yet to start the worker."""
    async with Discord() as discord:
        bot = BotProcess(discord, Path(folder))
        try:
            await bot.start()
            start = time.perf_counter()
            shown = await Player(discord).command("puzzle")
            assert "Win with" in shown.text, shown.text
            return time.perf_counter() - start
        finally:
            await bot.kill()


async def measure(count: int, folder: str) -> None:
    print(f"The first puzzle after a start: {1000 * await first_puzzle_time(folder):.0f} ms")
    searches = {size: [search_time(size, seed) for seed in range(count)] for size in SIZES}
    database = await open_database(f"{folder}/puzzles.db")
    services = Services(database, lambda: datetime.now(UTC), FEATURES)
    reviewing = asyncio.create_task(keep_reviewing(services))
    try:
        # A worker imports its parent's main module, which here is far heavier than the bot's.
        await open_time(services, 1)
        print_heading("Cards", "Search's CPU, median and most", "Wait beside reviews, median and most")
        for size in SIZES:
            waits = [await open_time(services, size) for _ in range(count)]
            if reviewing.done():
                reviewing.result()
            print_row([size, milliseconds(searches[size]), milliseconds(waits)])
    finally:
        reviewing.cancel()
        services.workers.close()
        await database.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--puzzles", type=int, default=100, help="of each size")
    count = parser.parse_args().puzzles
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(measure(count, folder))


if __name__ == "__main__":
    main()
