"""Whole games at once against `foursquare run`: CPU beside a bare discord.py bot's, rising load, and bursts."""

import asyncio
import gc
import random
import statistics
import sys
import tempfile
import time
from itertools import chain
from pathlib import Path

from benchmarks.rig import arguments, cpu_seconds, megabytes, percentile, running_bot
from tests.loopback import BotProcess, Crowd, Discord, Exchange

PLAYERS = 500
ROUNDS = 5
LIGHT_RATE = 50
RATES = (50, 100, 200)


def button_count(exchange: Exchange) -> int:
    return sum(part.get("type") == 2 for part in exchange.replies[0].components())


async def cost(bot: BotProcess, crowd: Crowd, buttons: int, seconds: float) -> None:
    """In alternating rounds, so that whatever else the machine does falls on both alike."""
    command = (sys.executable, "-m", "benchmarks.floor", str(buttons))
    with tempfile.TemporaryDirectory() as folder:
        async with Discord() as discord, BotProcess(discord, Path(folder), command) as floor:
            contenders = [(bot, crowd), (floor, Crowd(discord, PLAYERS))]
            await contenders[1][1].flat_out(2 * PLAYERS)
            print(
                f"\nCPU for a click, with {buttons} buttons\n\n| Load | Foursquare | Floor | Ratio |\n|---|---|---|---|"
            )
            for name, play in (
                (f"{LIGHT_RATE} clicks/s", lambda players: players.at_rate(LIGHT_RATE, seconds / 2)),
                ("Flat out", lambda players: players.flat_out(round(100 * seconds))),
            ):
                used = {bot: 0.0, floor: 0.0}
                for _ in range(ROUNDS):
                    for process, players in contenders:
                        before = cpu_seconds(process.pid)
                        clicks = len(await play(players))
                        used[process] += 1000 * (cpu_seconds(process.pid) - before) / clicks / ROUNDS
                print(f"| {name} | {used[bot]:.2f} ms | {used[floor]:.2f} ms | {used[bot] / used[floor]:.2f} |")


async def rising(crowd: Crowd, seconds: float) -> None:
    """The rates take turns in a shuffled order, so that one stall of the machine does not decide any rate's figure."""
    rounds: dict[int, list[list[Exchange]]] = {rate: [] for rate in RATES}
    for _ in range(ROUNDS):
        for rate in random.sample(RATES, len(RATES)):
            rounds[rate].append(await crowd.at_rate(rate, seconds))
    print("\n| Load | Clicks | Median | 99th percentile | Its range over the rounds |\n|---|---|---|---|---|")
    for rate, runs in rounds.items():
        done, tails = list(chain(*runs)), [percentile(run, 99) for run in runs]
        times = (
            f"{percentile(done, 50):.0f} ms | {percentile(done, 99):.0f} ms | {min(tails):.0f} to {max(tails):.0f} ms"
        )
        print(f"| {rate} clicks/s | {len(done):,} | {times} |")
    start = time.perf_counter()
    done = await crowd.flat_out(round(500 * seconds))
    print(f"\nFlat out: {len(done) / (time.perf_counter() - start):.0f} clicks/s.")


async def bursts(discord: Discord) -> None:
    print("\nEveryone in the same instant\n")
    print("| Players | Last acknowledged | Too late | Last reply | Deferred | Refused |\n|---|---|---|---|---|---|")
    for size in (500, 1500):
        crowd = Crowd(discord, size)
        await crowd.flat_out(2 * size)
        start = time.perf_counter()
        steps = [asyncio.create_task(crowd.step(seat)) for seat in crowd.seats]
        answered, unanswered = await asyncio.wait(steps, timeout=30)
        for step in unanswered:
            step.cancel()
        done = [step.result() for step in answered]
        # From the burst's start: sending it takes time too, which must not count in the bot's favour.
        acknowledged = max(exchange.sent_at + exchange.acknowledged_after for exchange in done) - start
        replied = max(exchange.sent_at + exchange.replied_after for exchange in done) - start
        deferred = sum(exchange.deferred for exchange in done)
        print(f"| {size} | {acknowledged:.2f} s | {len(unanswered)} | {replied:.2f} s | {deferred} | {crowd.refused} |")


async def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--seconds", type=float, default=4, help="the length of each round")
    parser.add_argument("--only", choices=["cost", "rising", "bursts"])
    options = parser.parse_args()
    # This process times the replies, so its own pauses would count against the bot.
    gc.set_threshold(100_000)
    async with running_bot(options.postgres) as (discord, bot):
        crowd = Crowd(discord, PLAYERS)
        # Long enough for the games to be at every stage.
        await crowd.flat_out(8 * PLAYERS)
        buttons = round(statistics.mean(map(button_count, await crowd.flat_out(2 * PLAYERS))))
        steps = {
            "cost": lambda: cost(bot, crowd, buttons, options.seconds),
            "rising": lambda: rising(crowd, options.seconds),
            "bursts": lambda: bursts(discord),
        }
        for name in [options.only] if options.only else steps:
            await steps[name]()
        moves = sum(map(len, crowd.shown.values()))
        print(f"\n{moves:,} moves in {len(crowd.shown):,} games; {crowd.refused} clicks refused outside the bursts.")
        print(f"Peak memory: {megabytes(bot.pid, 'VmHWM'):.0f} MB.")


if __name__ == "__main__":
    asyncio.run(main())
