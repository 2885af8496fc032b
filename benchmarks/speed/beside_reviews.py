"""Other players' clicks while the coach reviews games flat out, against the same clicks while it does nothing."""

import asyncio
import gc
import os
import random
import signal
import statistics
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from enum import StrEnum
from itertools import chain

from benchmarks.rig import arguments, children, cpu_seconds, megabytes, percentile, running_bot
from tests.loopback import Crowd, Discord, Exchange, Message, Player

REVIEWERS = 3
MOST_REVIEWS_A_SECOND = 20
Finished = tuple[Player, Message]
Rounds = list[list[Exchange]]


class Coach(StrEnum):
    PAUSED = "Paused"
    BACKLOG = "On its backlog"
    REQUESTS = "On requested reviews"


async def finished_game(discord: Discord, **options: str) -> Finished:
    player = Player(discord)
    return player, await player.finish(await player.command("play", **options))


async def top_up(discord: Discord, games: list[Finished], count: int) -> None:
    """Practice games, which are not reviewed in the background."""
    deals = [f"load {random.getrandbits(32)}" for _ in range(count - len(games))]
    games += await asyncio.gather(*(finished_game(discord, deal=deal) for deal in deals))


async def review(game: Finished) -> float:
    """Seconds from click to screen."""
    (player, last_screen), start = game, time.perf_counter()
    screen = await player.click(last_screen, "Review")
    assert screen.files, screen.text
    return time.perf_counter() - start


async def beside_reviews(crowd: Crowd, games: list[Finished], rate: float, seconds: float) -> list[Exchange]:
    clicks = asyncio.create_task(crowd.at_rate(rate, seconds))

    async def keep_reviewing() -> None:
        while not clicks.done():
            await review(games.pop())

    await asyncio.gather(*(keep_reviewing() for _ in range(REVIEWERS)))
    return await clicks


@contextmanager
def coach_paused(bot_pid: int) -> Iterator[None]:
    """The crowd's games keep the backlog full, so the coach is never idle by itself."""
    workers = children(bot_pid)
    for worker in workers:
        os.kill(worker, signal.SIGSTOP)
    try:
        yield
    finally:
        for worker in workers:
            os.kill(worker, signal.SIGCONT)


def coach_seconds(bot_pid: int) -> float:
    return sum(map(cpu_seconds, children(bot_pid)))


async def until_coach_rests(bot_pid: int) -> None:
    before = -1.0
    while before != (before := coach_seconds(bot_pid)):
        await asyncio.sleep(1.5)


def tail_ratio(rounds: Rounds, baseline: Rounds) -> float:
    return percentile(chain(*rounds), 95) / percentile(chain(*baseline), 95)


def ratio_interval(rounds: Rounds, baseline: Rounds) -> str:
    """A 95% interval for `tail_ratio`.

    Whole rounds are resampled, because one stall of the disk or the machine slows many clicks in a row.
    """
    ratios = []
    for _ in range(1000):
        picked = random.choices(range(len(rounds)), k=len(rounds))
        ratios.append(tail_ratio([rounds[n] for n in picked], [baseline[n] for n in picked]))
    lowest, *_, highest = statistics.quantiles(ratios, n=40)
    return f"{lowest:.2f} to {highest:.2f}"


def print_table(clicks: dict[Coach, Rounds], busy: dict[Coach, float]) -> None:
    print("| Coach | Its CPU | Median | 95th percentile | Ratio | 95% interval |\n|---|---|---|---|---|---|")
    baseline = clicks[Coach.PAUSED]
    for case, rounds in clicks.items():
        median, slow = percentile(chain(*rounds), 50), percentile(chain(*rounds), 95)
        times = f"{busy[case]:.0f} s | {median:.1f} ms | {slow:.1f} ms"
        interval = "" if rounds is baseline else ratio_interval(rounds, baseline)
        print(f"| {case} | {times} | {tail_ratio(rounds, baseline):.2f} | {interval} |")


async def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--rate", type=float, default=50, help="the other players' clicks a second")
    parser.add_argument("--seconds", type=float, default=2, help="the length of a round")
    parser.add_argument("--rounds", type=int, default=60)
    parser.add_argument("--together", type=int, default=25, help="players who end a game, and then all ask at once")
    options = parser.parse_args()
    gc.set_threshold(100_000)
    async with running_bot(options.postgres) as (discord, bot):
        ranked = await asyncio.gather(*(finished_game(discord) for _ in range(options.together)))
        await until_coach_rests(bot.pid)
        waits = await asyncio.gather(*map(review, ranked))
        print(f"{len(waits)} reviews of ranked games at once took up to {max(waits):.1f} s from click to screen.")

        practice = await finished_game(discord, deal="load")
        print(f"One of a practice game took {await review(practice):.1f} s.\n")

        crowd = Crowd(discord, 200)
        await crowd.flat_out(5000)
        games: list[Finished] = []
        for_a_round = round(MOST_REVIEWS_A_SECOND * options.seconds) + REVIEWERS
        # The crowd has finished few games by now, and the backlog must not run dry. A round's stock is about four
        # times what the coach gets through.
        await asyncio.gather(*(finished_game(discord) for _ in range(options.rounds * for_a_round // 4)))
        clicks: dict[Coach, Rounds] = {case: [] for case in Coach}
        busy = dict.fromkeys(Coach, 0.0)
        for _ in range(options.rounds):
            await top_up(discord, games, for_a_round)
            # In any fixed order, what one case leaves behind would always count against the same other.
            for case in random.sample(list(Coach), len(Coach)):
                before = coach_seconds(bot.pid)
                if case is Coach.REQUESTS:
                    clicks[case].append(await beside_reviews(crowd, games, options.rate, options.seconds))
                else:
                    with coach_paused(bot.pid) if case is Coach.PAUSED else nullcontext():
                        clicks[case].append(await crowd.at_rate(options.rate, options.seconds))
                busy[case] += coach_seconds(bot.pid) - before
        print_table(clicks, busy)

        learner = Player(discord)
        await learner.click(await learner.command("play", deal="foursquare"), "Hint")
        player, last_screen = await finished_game(discord)
        await player.click(last_screen, "Replay")
        print()
        for child in children(bot.pid):
            print(f"Child process: {megabytes(child, 'VmHWM'):.0f} MB at its peak, {cpu_seconds(child):.1f} s of CPU")


if __name__ == "__main__":
    asyncio.run(main())
