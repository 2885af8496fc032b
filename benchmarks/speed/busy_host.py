"""What a player waits for, on a quiet host and on a busy one.

A new process makes the first daily, a hint, a puzzle and a review. On the busy host, two other programs run flat out on
each core. A program that only imports the coach and plays is timed too, to show what a fair share of that host is.
"""

import asyncio
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from benchmarks.rig import arguments, running_bot
from tests.loopback import Player
from tests.samples import shortest

WIN = shortest("won")


@contextmanager
def other_programs(for_each_core: int) -> Iterator[None]:
    programs = []
    try:
        for core in [*os.sched_getaffinity(0)] * for_each_core:
            # In a session of its own, as a neighbour would be: Linux may share the CPU out by session.
            programs.append(subprocess.Popen([sys.executable, "-c", "while True: pass"], start_new_session=True))
            os.sched_setaffinity(programs[-1].pid, {core})
        yield
    finally:
        for program in programs:
            program.kill()
            program.wait()


async def seconds_waited(postgres: str | None, others: int) -> float:
    async with running_bot(postgres) as (discord, _):
        player = Player(discord)
        with other_programs(others):
            start = time.perf_counter()
            assert (await player.command("daily")).safe_cells
            board = await player.command("play", deal=WIN["code"])
            board = await player.click(board, "Hint")
            assert "💡" in board.text
            assert (await player.command("puzzle")).safe_cells
            waited = time.perf_counter() - start
            for turn in WIN["turns"]:
                # Any faster, and the player is asked to slow down.
                await asyncio.sleep(0.25)
                board = await player.click(board, turn["cell"])
            start = time.perf_counter()
            review = await player.command("review")
            assert review.buttons, review.text
            return waited + time.perf_counter() - start


async def seconds_alone(others: int) -> float:
    program = "from coach import play_blind; from engine import deal; [play_blind(deal(code)) for code in 'abc']"
    with other_programs(others):
        start = time.perf_counter()
        environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
        process = await asyncio.create_subprocess_exec(
            sys.executable, "-c", program, env=environment, start_new_session=True
        )
        assert await process.wait() == 0
        return time.perf_counter() - start


async def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    cases = {"The bot": partial(seconds_waited, options.postgres), "The coach alone": seconds_alone}
    rounds = []
    for _ in range(options.rounds):
        rounds.append({name: (await seconds(0), await seconds(2)) for name, seconds in cases.items()})
    for name in cases:
        quiet, busy = map(statistics.median, zip(*(each[name] for each in rounds), strict=True))
        print(f"{name}: {quiet:.1f} s when quiet, {busy:.1f} s when busy, {busy / quiet:.1f} times as long.")


if __name__ == "__main__":
    asyncio.run(main())
