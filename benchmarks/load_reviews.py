"""Other players' clicks while the coach reviews games flat out, against the same clicks while it is idle."""

import asyncio
import gc
import time

from benchmarks.rig import arguments, children, cpu_seconds, megabytes, percentile, running_bot
from tests.loopback import Crowd, Discord, Exchange, Message, Player

REVIEWERS = 3
Finished = tuple[Player, Message]


async def finished_game(discord: Discord) -> Finished:
    player = Player(discord)
    return player, await player.finish(await player.command("play"))


async def review(games: list[Finished]) -> None:
    player, last_screen = games.pop()
    screen = await player.click(last_screen, "Review")
    assert screen.files, screen.text


async def beside_reviews(crowd: Crowd, games: list[Finished], rate: float, seconds: float) -> list[Exchange]:
    clicks = asyncio.create_task(crowd.at_rate(rate, seconds))

    async def keep_reviewing() -> None:
        while not clicks.done():
            await review(games)

    await asyncio.gather(*(keep_reviewing() for _ in range(REVIEWERS)))
    return await clicks


async def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--rate", type=float, default=50, help="the other players' clicks a second")
    parser.add_argument("--seconds", type=float, default=4, help="the length of a round")
    parser.add_argument("--rounds", type=int, default=15)
    options = parser.parse_args()
    gc.set_threshold(100_000)
    async with running_bot(options.postgres) as (discord, bot):
        crowd = Crowd(discord, 200)
        await crowd.flat_out(3000)
        supply = round(options.rounds * (2 * options.seconds + REVIEWERS)) + 6
        games = list(await asyncio.gather(*(finished_game(discord) for _ in range(supply))))
        # The first starts the worker, and waits for the dailies that a new database prepares.
        await review(games)
        start = time.perf_counter()
        for _ in range(5):
            await review(games)
        print(f"A review takes {(time.perf_counter() - start) / 5:.1f} s from click to screen on the idle bot.\n")

        idle, busy, before = [], [], len(games)
        for _ in range(options.rounds):
            idle += await crowd.at_rate(options.rate, options.seconds)
            busy += await beside_reviews(crowd, games, options.rate, options.seconds)
        print("| Coach | Median | 95th percentile |\n|---|---|---|")
        for name, clicks in (("Idle", idle), (f"{before - len(games)} reviews", busy)):
            print(f"| {name} | {percentile(clicks, 50):.1f} ms | {percentile(clicks, 95):.1f} ms |")
        print(f"\nRatio at the 95th percentile: {percentile(busy, 95) / percentile(idle, 95):.2f}")

        learner = Player(discord)
        await learner.click(await learner.command("play", deal="foursquare"), "Hint")
        player, last_screen = await finished_game(discord)
        await player.click(last_screen, "Replay")
        for child in children(bot.pid):
            print(f"Child process: {megabytes(child, 'VmHWM'):.0f} MB at its peak, {cpu_seconds(child):.1f} s of CPU")


if __name__ == "__main__":
    asyncio.run(main())
