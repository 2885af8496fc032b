"""One process against two, on one PostgreSQL, each time with two shards and the same players flat out."""

import asyncio
import time
from contextlib import AsyncExitStack

from benchmarks.rig import arguments, cpu_seconds, percentile, scratch
from tests.loopback import BotProcess, Crowd, Discord


async def measure(postgres: str, shares: list[str], clicks: int) -> None:
    async with scratch(postgres) as (folder, target), Discord() as discord, AsyncExitStack() as running:
        settings = {"FOURSQUARE_DATABASE": target, "FOURSQUARE_SHARD_COUNT": "2"}
        bots = [
            await running.enter_async_context(BotProcess(discord, folder, FOURSQUARE_SHARD_IDS=share, **settings))
            for share in shares
        ]
        crowd = Crowd(discord, 500)
        await crowd.flat_out(4000)
        start, driver, used = time.perf_counter(), time.process_time(), sum(cpu_seconds(bot.pid) for bot in bots)
        done = await crowd.flat_out(clicks)
        seconds, driver = time.perf_counter() - start, time.process_time() - driver
        used = sum(cpu_seconds(bot.pid) for bot in bots) - used
        print(
            f"| {len(bots)} | {clicks / seconds:.0f} | {percentile(done, 50):.0f} ms | {percentile(done, 99):.0f} ms "
            f"| {1000 * used / clicks:.2f} ms | {1000 * driver / clicks:.2f} ms |"
        )


async def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--clicks", type=int, default=10_000)
    options = parser.parse_args()
    if not options.postgres:
        parser.error("--postgres is needed")
    print("| Processes | Clicks/s | Median | 99th percentile | Bots' CPU a click | Benchmark's CPU a click |")
    print("|---|---|---|---|---|---|")
    for shares in (["0,1"], ["0", "1"]):
        await measure(options.postgres, shares, options.clicks)


if __name__ == "__main__":
    asyncio.run(main())
