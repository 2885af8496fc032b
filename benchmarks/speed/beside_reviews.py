"""Other players' clicks while the coach reviews games flat out, against the same clicks while it does nothing."""

import asyncio
import gc
import os
import random
import signal
import statistics
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from enum import StrEnum
from itertools import chain

from benchmarks.rig import arguments, children, percentile, running_bot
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


async def review(game: Finished) -> None:
    player, last_screen = game
    screen = await player.click(last_screen, "Review")
    assert screen.files, screen.text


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

    def tell_workers(number: int) -> None:
        for worker in children(bot_pid):
            with suppress(ProcessLookupError):
                os.kill(worker, number)

    tell_workers(signal.SIGSTOP)
    try:
        yield
    finally:
        tell_workers(signal.SIGCONT)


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


def print_table(clicks: dict[Coach, Rounds]) -> None:
    print("| Coach | Median | 95th percentile | Ratio | 95% interval |\n|---|---|---|---|---|")
    baseline = clicks[Coach.PAUSED]
    for case, rounds in clicks.items():
        median, slow = percentile(chain(*rounds), 50), percentile(chain(*rounds), 95)
        times = f"{median:.1f} ms | {slow:.1f} ms"
        interval = "" if rounds is baseline else ratio_interval(rounds, baseline)
        print(f"| {case} | {times} | {tail_ratio(rounds, baseline):.2f} | {interval} |")


async def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--rate", type=float, default=50, help="the other players' clicks a second")
    parser.add_argument("--seconds", type=float, default=2, help="the length of a round")
    parser.add_argument("--rounds", type=int, default=30)
    options = parser.parse_args()
    gc.set_threshold(100_000)
    async with running_bot(options.postgres) as (discord, bot):
        crowd = Crowd(discord, 200)
        await crowd.flat_out(5000)
        games: list[Finished] = []
        for_a_round = round(MOST_REVIEWS_A_SECOND * options.seconds) + REVIEWERS
        # The crowd has finished few games by now, and the backlog must not run dry. A round's stock is about four
        # times what the coach gets through.
        await asyncio.gather(*(finished_game(discord) for _ in range(options.rounds * for_a_round // 4)))
        clicks: dict[Coach, Rounds] = {case: [] for case in Coach}
        for _ in range(options.rounds):
            await top_up(discord, games, for_a_round)
            # In any fixed order, what one case leaves behind would always count against the same other.
            for case in random.sample(list(Coach), len(Coach)):
                if case is Coach.REQUESTS:
                    clicks[case].append(await beside_reviews(crowd, games, options.rate, options.seconds))
                else:
                    with coach_paused(bot.pid) if case is Coach.PAUSED else nullcontext():
                        clicks[case].append(await crowd.at_rate(options.rate, options.seconds))
        print_table(clicks)


if __name__ == "__main__":
    asyncio.run(main())
